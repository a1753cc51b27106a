// Bundles the front end into the Python package. With --check, fails if that copy is out of date.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

// The bundle travels with every widget, so our most used property names are shortened too. None
// may be a name of the browser's, the host's, the snapshot's or the card art's.
const OWN_NAMES = `addGroup hasAnswered isSilent isWaitingFor menu
  paint panels parts phase piles place spot spots table waiting hasLeftItsSpot isOpenBy keysButton
  rulesButton openCard reservesEl talonEl covered moment setting`.split(/\s+/);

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
  mangleProps: new RegExp(`^(${OWN_NAMES.join("|")})$`),
  format: "esm",
  // anywidget itself needs these, for AbortSignal.any.
  target: ["chrome116", "firefox124", "safari17.4"],
  // They all nest CSS in the form that we write, with "&", and flattening it costs 3 kB.
  supported: { nesting: true },
  write: false,
});

for (const { path, text } of outputFiles) {
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} is out of date: run "npm run build" in js/.`);
    process.exitCode = 1;
  }
}
