import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { join } from "node:path";
import { test } from "node:test";
import { assistant, CEDAR, folder, household, serve } from "./harness.js";

/** Unlike fetch, this can set Host. */
async function send(url, { body, ...options } = {}) {
  const request = (url.startsWith("https") ? https : http).request(url, {
    method: body === undefined ? "GET" : "POST",
    ...options,
  });
  request.end(body);
  const [response] = await once(request, "response");
  response.resume();
  return response;
}

const FORM = { "content-type": "application/x-www-form-urlencoded" };

function signIn(url, link, origin, options = {}) {
  return send(`${url}/pair`, {
    ...options,
    body: new URL(link).search.slice(1),
    headers: { ...FORM, origin, ...options.headers },
  });
}

test("every route checks Host and Origin, and a cookie alone changes nothing", async (t) => {
  const { url, link } = await serve(t, CEDAR);
  for (const method of ["GET", "HEAD"]) assert.equal((await send(link, { method })).statusCode, 200);
  const [cookie] = (await signIn(url, link, url)).headers["set-cookie"];
  assert.match(cookie, /HttpOnly; SameSite=Lax/);
  assert.equal((await signIn(url, link, url)).statusCode, 422);
  const session = { cookie: cookie.split(";")[0] };
  for (const path of ["/", "/healthz", "/mcp", "/pair", "/assets/app.js", "/events", "/nowhere"]) {
    for (const headers of [
      { host: "evil.example" },
      { origin: "https://evil.example" },
      { origin: "null" },
      { origin: "http://127.0.0.1:1" },
    ]) {
      assert.equal(
        (await send(url + path, { headers: { ...session, ...headers } })).statusCode,
        403,
        `${path} ${JSON.stringify(headers)}`,
      );
    }
  }
  for (const path of ["/", "/history", "/events", "/settings/file/household.toml", "/welcome", "/mcp"])
    assert.equal((await send(url + path)).statusCode, 401, path);
  const tap = (headers) =>
    send(`${url}/do/set_departure_cue`, {
      body: "mode=warm&expectedRevision=1",
      headers: { ...FORM, ...session, ...headers },
    });
  assert.equal((await tap({})).statusCode, 403);
  assert.equal((await tap({ origin: url, referer: `${url}//evil.example` })).headers.location, "/");
  assert.equal((await send(`${url}/mcp`, { body: "{}", headers: session })).statusCode, 401);
  assert.equal((await send(`${url}/demo/reset`, { body: "", headers: { ...session, origin: url } })).statusCode, 422);
  assert.match((await send(url, { headers: session })).headers["content-security-policy"], /default-src 'none'/);
});

test("guessing codes is slowed, and never locks the console's link out", async (t) => {
  const { url, link } = await serve(t, CEDAR);
  const statuses = [];
  for (let guess = 0; guess < 30; guess += 1)
    statuses.push((await signIn(url, `${url}?code=AAAA-${1000 + guess}`, url)).statusCode);
  assert.deepEqual([statuses[0], statuses.at(-1)], [422, 429]);
  assert.equal((await signIn(url, link, url)).statusCode, 303);
});

test("the network needs a public address, and gets TLS from certificate files", async (t) => {
  await assert.rejects(serve(t, CEDAR, { listen: "0.0.0.0:0" }), /--public-url/);
  const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(folder(t), name));
  const subject = ["-subj", "/CN=home.test", "-addext", "subjectAltName=DNS:home.test,IP:127.0.0.1"];
  execFileSync(
    "openssl",
    ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1", "-out", cert, "-keyout", key, ...subject],
    { stdio: "pipe" },
  );
  const tls = [...CEDAR, "--tls-cert", cert, "--tls-key", key];
  const local = await serve(t, tls);
  await local.stop();
  const { link } = await local.startAgain([...tls, "--public-url", "https://home.test"]);
  assert.match(link, /^https:\/\/home\.test\/pair/);
  const signedIn = await signIn(local.url, link, "https://home.test", {
    ca: readFileSync(cert),
    headers: { host: "home.test" },
  });
  assert.match(signedIn.headers["set-cookie"][0], /^__Host-.*Secure/);
});

test("real data is safe from a file, a demo and a stopped clock", async (t) => {
  const env = { THRESHOLD_DATA: folder(t) };
  const real = await serve(t, ["--household", household("cedar")], { data: env.THRESHOLD_DATA });
  await real.stop();
  await assert.rejects(real.startAgain(["--demo"]), /real household/);
  await assert.rejects(real.startAgain(["--clock", "2027-01-04T08:12:00Z"]), /real clock/);
  await serve(t, ["--demo", "relay"], { data: null, env });
  await real.startAgain(["--household", household("relay")]);
  const { call } = await assistant(t, real.url, real.token("alex", "assistant"));
  const { name, revision } = await call("get_household");
  assert.deepEqual([name, revision], ["Cedar", 1]);
});

test("a fault in the file stops the server, with its line", async (t) => {
  const file = join(folder(t), "household.toml");
  writeFileSync(file, readFileSync(household("cedar"), "utf8").replace('who = "jo"', 'who = "joe"'));
  await assert.rejects(serve(t, ["--household", file]), /line 49.*did you mean "jo"/);
});
