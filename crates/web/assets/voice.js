// Reads the question aloud and listens for the answer, where the browser can. The buttons work without it.

import { refresh } from "./live.js";
import { notice, refusal } from "./messages.js";

/** @typedef {{ results: { transcript: string }[][] }} Heard */
/** @typedef {{ start(): void, onresult(heard: Heard): void, onerror(): void, onend(): void }} Listener */

/** Someone who has asked for help must soon hear if it did not go out. */
const PATIENCE_MS = 6000;

/** @param {HTMLElement} panel */
export function giveVoice(panel) {
  const [spoken, speak, listen, vendor] = ["spoken", "speak", "listen", "vendor"].map((id) =>
    document.getElementById(id),
  );
  if (!spoken || !speak || !listen || !vendor) return;
  if ("speechSynthesis" in window) {
    speak.hidden = false;
    const read = () => say([...spoken.children].map((line) => line.textContent).join("\n"));
    speak.addEventListener("click", read);
    // A tablet on the table asks by itself when the time comes, and says who was reached.
    new MutationObserver(read).observe(spoken, { subtree: true, childList: true, characterData: true });
  }
  /** @type {(new () => Listener) | undefined} */
  const Recognition = Reflect.get(window, "SpeechRecognition") ?? Reflect.get(window, "webkitSpeechRecognition");
  if (!Recognition) return;
  listen.hidden = vendor.hidden = false;
  const label = listen.textContent;
  listen.addEventListener("click", () => {
    // It must never hear its own "you said that you are OK".
    window.speechSynthesis?.cancel();
    if (listening) return;
    const [listener, seenHelp] = [new Recognition(), spoken.dataset.seenHelp ?? ""];
    listener.onresult = ({ results }) =>
      answer(panel.dataset.action ?? "", { words: results[0][0].transcript, seenHelp });
    listener.onerror = () => refusal("I could not hear you. Please press a button.");
    listener.onend = () => {
      listen.textContent = label;
      listening = false;
    };
    listen.textContent = "Listening…";
    listening = true;
    listener.start();
  });
}

let listening = false;

/** @param {string} text */
function say(text) {
  if (listening || !("speechSynthesis" in window)) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: "en", rate: 0.9 }));
}

/**
 * @param {string} action
 * @param {Record<string, string>} fields
 */
async function answer(action, fields) {
  const body = new URLSearchParams(fields);
  const sent = fetch(action, {
    method: "POST",
    headers: { accept: "application/json" },
    body,
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  const { ok, message } = await sent
    .then(async (response) => ({ ok: response.ok, message: String((await response.json()).message) }))
    .catch(() => ({ ok: false, message: "That did not go through. Please press a button." }));
  if (ok) notice(message);
  else refusal(message);
  // The answer can come before the microphone has closed.
  listening = false;
  if (ok) refresh();
  else say(message);
}
