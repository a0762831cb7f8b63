// What the benchmarks share: a plain HTTP client, timing, and the table.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";

const agent = new Agent({ keepAlive: true });
const cleanups = [];

/** Stands in for a test, so that the tests' harness can start servers. */
export const run = { after: (cleanup) => cleanups.push(cleanup) };

export async function finish() {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
}

export const MCP = { "content-type": "application/json", accept: "application/json, text/event-stream" };
export const rpc = (name, given) =>
  JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: given } });

/** Calls tools and fetches pages with one token. Each result has `ms`, from sending to the last byte. */
export function client(url, token) {
  const send = async (path, body, headers) => {
    const began = performance.now();
    const sent = request(url + path, {
      agent,
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${token}`, ...headers },
    });
    const [response] = await once(sent.end(body), "response");
    const answer = await text(response);
    if (response.statusCode !== 200) throw new Error(`${path}: ${response.statusCode} ${answer}`);
    return { answer, ms: performance.now() - began };
  };
  let revision;
  const read = async (name, given = {}) => {
    const { answer, ms } = await send("/mcp", rpc(name, given), MCP);
    const { result } = JSON.parse(answer);
    if (result.isError) throw new Error(`${name}: ${result.content[0].text}`);
    revision = result.structuredContent.revision;
    return { ...result.structuredContent, ms, result };
  };
  const change = async (name, given) => {
    if (revision === undefined) await read("get_household");
    return read(name, { ...given, expectedRevision: revision, requestId: randomUUID() });
  };
  return { send, read, change };
}

export async function repeat(count, step) {
  const times = [];
  for (let round = 0; round < count; round += 1) times.push(await step(round));
  return times;
}

export const median = (times) => times.toSorted((one, other) => one - other)[times.length >> 1];
export const ms = (time) => time.toFixed(time < 10 ? 1 : 0);
export const spread = (times) => [ms(median(times)), ms(Math.max(...times))];
export const peakMegabytes = (pid) =>
  (Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]) / 1024).toFixed(0);

export function table(heading, rows) {
  console.log(`\n${[heading, heading.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n")}`);
}
