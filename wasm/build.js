// Builds both modules into dist/.

import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

/** @param {string[]} words */
function cargo(...words) {
  execFileSync("cargo", words, { stdio: ["ignore", 2, 2] });
}

/**
 * Node cannot fetch a file, and so gets an entry that has loaded it.
 * @param {string} name
 */
function nodeEntry(name) {
  return `import { readFileSync } from "node:fs";
import { initSync } from "./${name}.js";
initSync({ module: readFileSync(new URL("./${name}_bg.wasm", import.meta.url)) });
export * from "./${name}.js";
export { default } from "./${name}.js";
`;
}

const module = join(process.env.CARGO_TARGET_DIR ?? "target", TARGET, "release", "qipan_wasm.wasm");
rmSync("dist", { recursive: true, force: true });
for (const [name, ...features] of [["rules", "--no-default-features"], ["qipan"]]) {
  cargo("build", "--release", "--target", TARGET, ...features);
  cargo("run", "--package", "qipan-bindgen", "--", module, name);
  writeFileSync(`dist/${name}.node.js`, nodeEntry(name));
}
