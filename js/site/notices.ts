/** Notices at the foot of the window, which stay until they are closed. */

import { element } from "./dom";
import { _, currentLanguage } from "./language";

export function noticeArea(): Element {
  return (
    document.querySelector(".site-notices") ??
    document.body.appendChild(element("div", { className: "site-notices" }))
  );
}

export function showNotice(text: string, ...controls: HTMLElement[]): void {
  const close = element("button", { onclick: () => notice.remove() }, _("Close"));
  const notice = element("div", {
    className: "site-notice",
    role: "alert",
    lang: currentLanguage(),
  });
  notice.append(element("span", {}, text), ...controls, close);
  noticeArea().append(notice);
}
