/**
 * Gives a deaf model its hearing back.
 *
 * anywidget 0.11 makes every message wait for a promise that it rejects if the module has not
 * loaded within two seconds. On a slow machine the module then renders and sends, but never hears
 * again. By now it has loaded, so messages can go straight to the class beneath anywidget's.
 */

import type { Model } from "../snapshot";

/** Jupyter's own model, of which anywidget hands out only a few methods. */
interface JupyterModel {
  comm: { on_msg(handler: unknown): void; send(data: unknown): void };
  _handle_comm_msg(message: unknown): Promise<void>;
}

export async function recoverFromLoadTimeout(model: Model): Promise<void> {
  // Only in Jupyter's widget manager is the layout a model with a comm.
  if (!(model.get("layout") as Partial<JupyterModel> | undefined)?.comm) return;
  try {
    // Setting nothing changes nothing, and returns the model itself.
    const whole = (model.set as unknown as (traits: object) => JupyterModel)({});
    await whole._handle_comm_msg({ content: { data: {} } }).catch(() => {
      const beneath: JupyterModel = Object.getPrototypeOf(Object.getPrototypeOf(whole));
      whole.comm.on_msg(beneath._handle_comm_msg.bind(whole));
      whole.comm.send({ method: "request_state" });
    });
  } catch {
    // This host is built differently. If it is deaf, the first click will say what to do.
  }
}
