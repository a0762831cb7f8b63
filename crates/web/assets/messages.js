// The three kinds of message at the foot of the page.

const NOTICE_MS = 6000;

let fading = 0;
let connected = true;
let waiting = 0;
let alarm = "";

/**
 * @param {string} tag
 * @param {string} text
 * @returns {HTMLElement}
 */
export function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** Says what was done, for a moment. @param {string} text */
export function notice(text) {
  document.getElementById("notice")?.replaceChildren(element("p", text));
  fadeNotice();
}

export function fadeNotice() {
  clearTimeout(fading);
  fading = setTimeout(() => document.getElementById("notice")?.replaceChildren(), NOTICE_MS);
}

/** Says what was not done, until someone has read it. @param {string} text */
export function refusal(text) {
  const message = element("p", text);
  const dismiss = element("button", "OK");
  dismiss.addEventListener("click", () => message.remove());
  message.append(dismiss);
  document.getElementById("refusals")?.append(message);
}

/** @param {{ connected?: boolean, waiting?: number, alarm?: string }} news */
export function connection(news) {
  connected = news.connected ?? connected;
  waiting = news.waiting ?? waiting;
  alarm = news.alarm ?? alarm;
  const taps =
    waiting === 1 ? "1 tap is saved here, and will be sent." : `${waiting} taps are saved here, and will be sent.`;
  const text =
    alarm || [connected ? "" : "Connection lost. This page may be out of date.", waiting ? taps : ""].join(" ").trim();
  const place = document.getElementById("connection");
  if (place && place.textContent !== text) place.replaceChildren(...(text ? [element("p", text)] : []));
}
