// Offers the four tools to the one hub that framed this page: by WebMCP, and by postMessage where that is absent.

const PROTOCOL = "threshold-care/1";
const hub = document.documentElement.dataset.hub ?? "";

/** @type {{ tools: { name: string, description: string, inputSchema: object }[] }} */
const { tools } = await (await fetch("/contract.json")).json();

addEventListener("message", async ({ origin, source, data }) => {
  if (origin !== hub || source !== parent || data?.protocol !== PROTOCOL || data.type !== "call") return;
  const reply = await call(data.tool, data.input).catch(() => undefined);
  const answer = reply === undefined ? { type: "failure" } : { type: "result", reply };
  parent.postMessage({ protocol: PROTOCOL, id: data.id, ...answer }, hub);
});

parent.postMessage({ protocol: PROTOCOL, type: "ready", webmcp: await register().catch(() => false) }, hub);

async function register() {
  const context = Reflect.get(document, "modelContext");
  if (!context) return false;
  for (const { name, description, inputSchema } of tools) {
    const annotations = {
      readOnlyHint: name === "search",
      consequentialHint: name !== "search",
      untrustedContentHint: true,
    };
    const execute = (/** @type {unknown} */ input) => call(name, input);
    await context.registerTool({ name, description, inputSchema, annotations, execute }, { exposedTo: [hub] });
  }
  return true;
}

/**
 * The server checks the input, which the browser does not.
 * @param {unknown} tool
 * @param {unknown} input
 * @returns {Promise<string>} JSON.
 */
async function call(tool, input) {
  if (!tools.some(({ name }) => name === tool)) throw new Error("There is no such tool.");
  const headers = { "content-type": "application/json" };
  const response = await fetch(`/tools/${tool}`, {
    method: "POST",
    headers,
    body: JSON.stringify(input),
    credentials: "omit",
  });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}
