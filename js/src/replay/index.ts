/** The script of a replay. It stands in the element that it fills, just after its recording. */

import { useCatalogue } from "../language";
import type { Recording } from "./recording";
import { showReplay } from "./viewer";

const script = document.currentScript as HTMLScriptElement;
const host = script.parentElement as HTMLElement;
const recording: Recording = JSON.parse(script.previousElementSibling?.textContent ?? "");

useCatalogue(recording.labels);
// On a page of its own, or in an iframe, the replay has the whole window.
if (host.matches("body > main > :last-child")) host.style.height = "100dvh";
host.querySelector("p")?.remove();
showReplay(recording, host);
