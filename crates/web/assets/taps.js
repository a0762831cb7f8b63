// Sends taps in the background. Each is kept on the device until the server has answered it, through a lost
// connection and a closed page. Sending one twice is safe: the server knows it for the same request.

import { refresh } from "./live.js";
import { connection, notice, refusal } from "./messages.js";

/** @typedef {{ action: string, body: string, label: string }} Tap */

const KEY = "threshold-taps";
const RETRY_MS = 1000;
const PATIENCE_MS = 6000;

/** @type {Map<string, HTMLFormElement>} */
const forms = new Map();
let sending = false;

export function carryTaps() {
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !form.hasAttribute("data-tap")) return;
    const label = event.submitter?.getAttribute("aria-label") ?? event.submitter?.textContent?.trim() ?? "";
    const tap = { action: form.getAttribute("action") ?? "", body: encode(form, event.submitter).toString(), label };
    // If the tap cannot be saved this throws, and the browser sends the form in the ordinary way.
    save([...saved().filter((other) => !same(other, tap)), tap]);
    event.preventDefault();
    form.setAttribute("aria-busy", "true");
    forms.set(tap.body, form);
    send();
  });
  send();
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 */
export function encode(form, submitter) {
  return new URLSearchParams([...new FormData(form, submitter)].map(([name, value]) => [name, String(value)]));
}

async function send() {
  if (sending) return;
  sending = true;
  for (let [tap] = saved(); tap; [tap] = saved()) {
    const answer = await post(tap).catch(() => undefined);
    if (answer) settle(tap, answer);
    connection({ waiting: answer ? 0 : saved().length });
    if (!answer) await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
  connection({ waiting: 0 });
  sending = false;
}

/**
 * @param {Tap} tap
 * @returns {Promise<{ ok: boolean, message: string }>} Rejects unless Threshold itself gave a final answer.
 */
async function post(tap) {
  const response = await fetch(tap.action, {
    method: "POST",
    headers: { accept: "application/json" },
    body: new URLSearchParams(tap.body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  if (response.ok) return { ok: true, message: (await response.json()).message };
  const { message } = await response.json().catch(() => ({ message: `The server said ${response.status}.` }));
  return { ok: false, message };
}

/**
 * @param {Tap} tap
 * @param {{ ok: boolean, message: string }} answer
 */
function settle(tap, { ok, message }) {
  save(saved().filter((other) => !same(other, tap)));
  const form = forms.get(tap.body);
  forms.delete(tap.body);
  form?.removeAttribute("aria-busy");
  form?.reset();
  if (ok) notice(message);
  else refusal(`Not done (${tap.label}). ${message}`);
  refresh();
}

/**
 * @param {Tap} one
 * @param {Tap} other
 */
function same(one, other) {
  return one.action === other.action && one.body === other.body;
}

/** @returns {Tap[]} */
function saved() {
  return JSON.parse(localStorage.getItem(KEY) ?? "[]");
}

/** @param {Tap[]} taps */
function save(taps) {
  localStorage.setItem(KEY, JSON.stringify(taps));
}
