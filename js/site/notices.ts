/** Notices at the foot of the window, which stay until they are closed. */

import { element } from "./dom.js";
import { _, currentLanguage } from "./language";

export function showNotice(text: string, ...controls: HTMLElement[]): void {
  const notices =
    document.querySelector(".site-notices") ??
    document.body.appendChild(element("div", { className: "site-notices" }));
  const close = element("button", { onclick: () => notice.remove() }, _("Close"));
  const notice = element("div", {
    className: "site-notice",
    role: "alert",
    lang: currentLanguage(),
  });
  notice.append(element("span", {}, text), ...controls, close);
  notices.append(notice);
}
