/**
 * Every use of something that anywidget, ipywidgets or JupyterLab does not promise to keep.
 *
 * tests/browser/test_private_api.py checks each of these against the installed libraries. In other
 * hosts, such as marimo, the functions here do nothing.
 */

import type { Model } from "../snapshot";

/** The class names that Jupyter gives to the elements around a widget. */
export const JUPYTER_SELECTORS = {
  cell: ".jp-Cell",
  outputArea: ".jp-OutputArea",
};

/** The Backbone model of ipywidgets, of which anywidget hands out only a few methods. */
interface JupyterModel {
  comm?: { on_msg(handler: unknown): void; send(data: unknown): void };
  widget_manager?: object;
  views: Record<string, Promise<{ el: HTMLElement; setLayout(layout: unknown): void }>>;
  _handle_comm_msg(message: unknown): Promise<void>;
}

/** In Jupyter the `layout` trait is a whole model, which shares this widget's kernel. */
const layoutModel = (model: Model) => model.get("layout") as Partial<JupyterModel> | undefined;

/** Setting no traits changes nothing, and returns the Backbone model itself. */
const wholeModel = (model: Model) => (model.set as unknown as (traits: object) => JupyterModel)({});

/**
 * Applies the `layout` trait to `el` after it was replaced, as by `w.layout = Layout(...)`.
 * ipywidgets would do so itself, but anywidget removes its listener when it renders.
 */
export async function applyNewLayout(model: Model, el: HTMLElement): Promise<void> {
  if (!layoutModel(model)?.comm) return;
  const views = await Promise.all(Object.values(wholeModel(model).views));
  views.find((view) => view.el === el)?.setLayout(layoutModel(model));
}

/**
 * Whether the widget was rebuilt from saved state in a page that can never have a kernel, such as
 * nbconvert's HTML. A notebook whose kernel has died has a widget manager with a `kernel` property.
 */
export function isExportedPage(model: Model): boolean {
  const layout = layoutModel(model);
  return !!layout?.widget_manager && !layout.comm && !("kernel" in layout.widget_manager);
}

/**
 * Makes a model receive messages again after anywidget has given up waiting for this module.
 *
 * anywidget 0.11 makes every message wait for a promise that it rejects if the module has not
 * loaded within two seconds. On a slow machine the widget then renders and sends, but never
 * updates. By now the module has loaded, so messages can go straight to anywidget's base class.
 */
export async function recoverFromLoadTimeout(model: Model): Promise<void> {
  if (!layoutModel(model)?.comm) return;
  try {
    const whole = wholeModel(model);
    await whole._handle_comm_msg({ content: { data: {} } }).catch(() => {
      const baseClass: JupyterModel = Object.getPrototypeOf(Object.getPrototypeOf(whole));
      whole.comm?.on_msg(baseClass._handle_comm_msg.bind(whole));
      whole.comm?.send({ method: "request_state" });
    });
  } catch {
    // This host is built differently. If updates are lost, the first click will say what to do.
  }
}
