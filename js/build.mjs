// Bundles the widget and the site's pages into the Python package. With --check, fails if those
// copies are out of date.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const COMMON = {
  outdir: "unused",
  write: false,
  bundle: true,
  minify: true,
  charset: "utf8",
  format: "esm",
  // anywidget itself needs these, for AbortSignal.any.
  target: ["chrome116", "firefox124", "safari17.4"],
  // They all nest CSS in the form that we write, with "&", and flattening it costs 3 kB.
  supported: { nesting: true },
};

/** The text of each file that esbuild makes, by its name. */
async function bundle(options) {
  const { outputFiles } = await build({ ...COMMON, ...options });
  return new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
}

async function bundleWidget() {
  const files = await bundle({
    entryPoints: [
      { in: "src/index.ts", out: "widget" },
      { in: "src/styles/index.css", out: "widget" },
      { in: "src/sleeper.ts", out: "sleeper" },
    ],
  });
  // A plain script, since a replay's page has it inline.
  const replay = await bundle({
    entryPoints: [{ in: "src/replay/index.ts", out: "replay" }],
    format: "iife",
  });
  // The selector matches the same elements, but weighs as two ids. So our rules outrank those of
  // the page around the table, such as ".slides p" or "#container .output div".
  const css = files.get("widget.css").replace(/\.osmosis(?![\w-])/g, ".osmosis:not(#_#_)");
  return new Map([...files, ...replay, ["widget.css", css]]);
}

async function bundleSite() {
  const files = await bundle({
    entryPoints: [
      ...["site/front_page.ts", "site/front_page.css", "site/worker.ts"],
      ...["site/notebook_page.ts", "site/notebook_page.css"],
      ...["site/index.html", "site/icon.svg", "site/precompile.ts", "site/run_play.ts"],
    ],
    loader: { ".html": "copy", ".svg": "copy" },
    splitting: true,
    chunkNames: "chunk-[hash]",
  });
  // These run where they cannot import a chunk.
  for (const [name, format] of [
    ["kernel_python", "esm"],
    ["stay_current", "iife"],
  ]) {
    const alone = await bundle({ entryPoints: [`site/${name}.ts`], format });
    files.set(`${name}.js`, alone.get(`${name}.js`));
  }
  files.set("zip-js-licence.txt", readFileSync("node_modules/@zip.js/zip.js/LICENSE", "utf8"));
  // The site publishes the whole folder under a hash of its contents. Numbers in place of each
  // chunk's own hash keep git from seeing a renamed file in every change.
  const chunks = [...files.keys()].filter((name) => name.startsWith("chunk-"));
  const numbered = (text) =>
    text.replace(/chunk-\w{8}\.js/g, (name) => `chunk-${chunks.indexOf(name) + 1}.js`);
  return new Map([...files].map(([name, text]) => [numbered(name), numbered(text)]));
}

function write(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) if (!files.has(name)) rmSync(`${folder}/${name}`);
  for (const [name, text] of files) writeFileSync(`${folder}/${name}`, text);
}

function check(folder, files) {
  const names = readdirSync(folder);
  const isFresh = (name) => readFileSync(`${folder}/${name}`, "utf8") === files.get(name);
  if (names.length === files.size && names.every(isFresh)) return;
  console.error(`${folder} is out of date: run "npm run build" in js/.`);
  process.exitCode = 1;
}

const finish = process.argv.includes("--check") ? check : write;
finish("../osmosis_widget/notebook/static", await bundleWidget());
finish("../osmosis_widget/site/static", await bundleSite());
