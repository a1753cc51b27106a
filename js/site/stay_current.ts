/**
 * Keeps a browser's cache from mixing two builds of the site. osmosis_widget/site/caching.py writes
 * this into the top of every page, because a page's own address can hold no hash.
 */

const data = document.currentScript?.dataset ?? {};
const build = data.osmosisBuild ?? "";
const site = new URL(data.site ?? "", location.href).href;
/** The addresses from which earlier builds' pages may have been cached. */
const pages: string[] = JSON.parse(data.pages ?? "[]");
const realFetch = fetch;

// JupyterLite fetches its settings and the teacher's files from addresses that it makes up itself.
globalThis.fetch = (asked, options) => {
  if (asked instanceof Request) return realFetch(asked, options);
  const url = new URL(asked, location.href);
  if (url.href.startsWith(site)) url.search ||= `build=${build}`;
  return realFetch(url, options);
};

async function read(address: string, cache: RequestCache): Promise<string> {
  return (await realFetch(new URL(address, site), { cache })).text();
}

async function reloadIfOutOfDate(): Promise<void> {
  const page = await read(location.href, "reload");
  // An error page, or a school's page for logging in, is no newer build.
  if (/data-osmosis-build="\w+"/.test(page) && !page.includes(build)) location.reload();
}

/** Releases before 0.4.0 made pages that never check, so those are replaced in the cache. */
async function refreshOtherPages(): Promise<void> {
  // Each of their notebook pages read this file.
  const isCurrent = (await read("jupyter-lite.json", "force-cache")).includes(build);
  const addresses = isCurrent ? [""] : ["", "jupyter-lite.json", ...pages];
  await Promise.all(addresses.map((address) => read(address, "reload")));
}

// Offline, what the browser has is the best that there is.
reloadIfOutOfDate()
  .then(refreshOtherPages)
  .catch(() => {});

// A page that was left open may have failed because its build's files have gone.
addEventListener("click", ({ target }) => {
  const isRetry = target instanceof Element && target.matches("#retry, [name=try-again]");
  if (isRetry) reloadIfOutOfDate().catch(() => {});
});

export {};
