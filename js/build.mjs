// Bundles the front end into the Python package. With --check, fails if that copy is out of date.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { outputFiles } = await build({
  entryPoints: [
    { in: "src/index.ts", out: "widget" },
    { in: "src/styles/index.css", out: "widget" },
    { in: "src/sleeper.ts", out: "sleeper" },
  ],
  outdir: "../osmosis_widget/notebook/static",
  bundle: true,
  minify: true,
  charset: "utf8",
  format: "esm",
  // anywidget itself needs these, for AbortSignal.any.
  target: ["chrome116", "firefox124", "safari17.4"],
  // They all nest CSS in the form that we write, with "&", and flattening it costs 3 kB.
  supported: { nesting: true },
  write: false,
});

// The selector matches the same elements, but weighs as two ids. So our rules outrank those of the
// page around the table, such as ".slides p" or "#container .output div".
const outrankThePage = (css) => css.replace(/\.osmosis(?![\w-])/g, ".osmosis:not(#_#_)");

for (const { path, text: built } of outputFiles) {
  const text = path.endsWith(".css") ? outrankThePage(built) : built;
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} is out of date: run "npm run build" in js/.`);
    process.exitCode = 1;
  }
}
