// Signs a save and a recall with nothing but Node and psql.
// node examples/save.mjs "$(amber dsn)" PATH/TO/HOME/keys/default~default.key [TENANT]
import { execFileSync } from "node:child_process";
import { createHash, createPrivateKey, randomBytes, sign } from "node:crypto";
import { readFileSync } from "node:fs";

const [dsn, keyFile, tenant = "default"] = process.argv.slice(2);
const { seed, epoch } = JSON.parse(readFileSync(keyFile));
const pkcs8 = Buffer.from("302e020100300506032b657004220420" + seed, "hex");
const key = createPrivateKey({ key: pkcs8, format: "der", type: "pkcs8" });

const prefixed = (domain, data) => Buffer.concat([Buffer.from(`amber.${domain}/v1\0`), Buffer.from(data)]);
const digest = (domain, data) => createHash("sha256").update(prefixed(domain, data)).digest("hex");
const salted = (content) => Buffer.concat([randomBytes(16), Buffer.from(content)]);

function psql(statement, values) {
  const variables = Object.entries(values).flatMap(([name, value]) => ["-v", `${name}=${value}`]);
  return JSON.parse(execFileSync("psql", [dsn, "-XAtv", "ON_ERROR_STOP=1", ...variables], { input: statement }));
}
const { brain } = psql("SELECT amber.describe(:'tenant')", { tenant });

function request(operation, fields, attachment) {
  const body = JSON.stringify(fields);
  const envelope = JSON.stringify({
    brain, tenant, identity: "default", epoch, method: "POST", path: `/v1/${operation}`,
    body: digest("body", body), nonce: randomBytes(12).toString("hex"), time: Math.floor(Date.now() / 1000),
  });
  const signature = sign(null, prefixed("envelope", envelope), key).toString("hex");
  return psql(
    "CALL amber.request(:'tenant', :'envelope', decode(:'signature', 'hex'), :'body', ARRAY[decode(:'attachment', 'hex')])",
    { tenant, envelope, signature, body, attachment: attachment.toString("hex") },
  );
}

const content = salted(JSON.stringify({ speaker: "Bob" }) + "\0I drink green tea");
request("save", { items: [{ content: digest("attachment", content) }] }, content);

const query = salted(JSON.stringify({ query: "green tea" }));
console.log(request("recall", { k: 3, private: digest("attachment", query) }, query).hits[0].text);
