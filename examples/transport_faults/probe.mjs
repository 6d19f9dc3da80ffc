// The official TypeScript client: `node probe.mjs (1|2) (URL | COMMAND...)`. See run.py.
const [major, target, ...args] = process.argv.slice(2);
const modules =
  major === "1"
    ? ["sdk/client/index.js", "sdk/client/stdio.js", "sdk/client/streamableHttp.js"]
    : ["client", "client/stdio"];
const { Client, StdioClientTransport, StreamableHTTPClientTransport } = Object.assign(
  {},
  ...(await Promise.all(modules.map((name) => import(`@modelcontextprotocol/${name}`)))),
);

// Unless asked to negotiate, 2.x keeps to the handshake, like 1.x.
const options = major === "1" ? {} : { versionNegotiation: { mode: "auto" } };
const client = new Client({ name: "probe", version: "1" }, options);
await client.connect(
  target.startsWith("http://")
    ? new StreamableHTTPClientTransport(new URL(target))
    : new StdioClientTransport({ command: target, args }),
);
await client.listTools();

for (let call = 0; call < 2; call++) {
  const answer = client.callTool({ name: "lookup_order", arguments: { order_id: "4821" } }).then(
    (result) => (result.isError ? "error in the result" : "ok"),
    (error) => `error ${JSON.stringify(error.message)}`,
  );
  const deadline = new Promise((done) => setTimeout(done, 1000 * (process.env.PROBE_SECONDS ?? 10), "hang"));
  console.log(await Promise.race([answer, deadline]));
}
await client.close();
process.exit();
