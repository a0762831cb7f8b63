// Needs ntfy at NTFY_URL, and Mailpit at MAILPIT_URL with its SMTP port at MAILPIT_SMTP (host:port).

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { eventually, serve, walter } from "../e2e/harness.js";

test("an alert reaches real ntfy and a real mailbox, and its links work", async (t) => {
  const { NTFY_URL, MAILPIT_URL, MAILPIT_SMTP } = process.env;
  assert.ok(NTFY_URL && MAILPIT_URL && MAILPIT_SMTP, "Set NTFY_URL, MAILPIT_URL and MAILPIT_SMTP.");
  const [topic, address] = [new URL(randomUUID(), NTFY_URL).href, `${randomUUID()}@example.org`];
  const { at } = await walter(t, {
    edit: (file) => file.replace(/\{ webhook = "\S+mina" \}/, `{ ntfy = "${topic}" }, { email = "${address}" }`),
  });
  const server = await serve(t, at("08:00"));
  const headers = { accept: "application/json", authorization: `Bearer ${server.token("mina", "person")}` };
  const post = async (link, fields) =>
    (await (await fetch(link, { method: "POST", headers, body: new URLSearchParams(fields) })).json()).message;
  const [host, port] = MAILPIT_SMTP.split(":");
  assert.match(
    await post(`${server.url}/connectors/smtp`, { host, port, security: "none", from: "threshold@example.org" }),
    /Saved/,
  );
  for (const [name, to] of [
    ["smtp", address],
    ["ntfy", topic],
  ])
    assert.match(await post(`${server.url}/connectors/${name}`, { action: "test", to }), /was sent/);
  await server.stop();
  await server.startAgain(at("09:40"));
  delete headers.authorization;

  const published = async () =>
    (await (await fetch(`${topic}/json?poll=1`)).text())
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const mailpit = async (path) => (await fetch(new URL(`/api/v1/${path}`, MAILPIT_URL))).json();
  const titled = (title) =>
    Promise.all([
      eventually(async () => (await published()).find((it) => it.title === title)),
      eventually(async () => (await mailpit(`search?query=to:${address}`)).messages.find((it) => it.Subject === title)),
    ]);
  const [notification, { ID }] = await titled("Walter has not checked in");
  const { Text } = await mailpit(`message/${ID}`);
  assert.equal(notification.priority, 5);
  for (const text of [notification.message, Text]) assert.match(text, /due at 09:40 \(04:40 your time\)/);
  assert.match(await post(notification.click, { action: "acknowledge" }), /Mina is on it/);
  assert.match(await post(Text.match(/http\S+/)[0], { action: "close", outcome: "0" }), /Mina closed the alert/);
});
