// SMEMLAB=PROGRAM node bench/edit.mjs [chrome|firefox]: the time from an edit to its picture, on a
// static site whose compiler has loaded and under `serve` (docs/contributing/benchmarks.md). Every
// edit is new text, so each one is compiled. Prints what was measured, both medians in seconds and
// their ratio, with tabs between.
import { readFileSync } from "node:fs";
import { exportSite, folder, root, startServer } from "../tests/browser/common.mjs";
import { startHost } from "../tests/browser/static_host.mjs";
import { browsers, launch, Student } from "../tests/browser/student.mjs";

const name = process.argv[2] ?? "chrome";
const lesson = "task-matrix-product";
const rounds = 9;
if (!browsers[name]) {
  console.error(`skipped: ${name} is not installed`);
  process.exit(0);
}
const solution = readFileSync(`${root}/kernels/${lesson}/solution.cu`, "utf8");
const faulty = solution.replace("__syncthreads();", "");

/** In the page: presses Check, and waits until the picture has been painted. */
async function secondsToPicture() {
  const start = performance.now();
  document.querySelector("section:not(.away) .workshop .primary").click();
  while (!document.querySelector("section:not(.away) .stages:not(.old) svg")) {
    const failure = document.querySelector("section:not(.away) .state .status.bad");
    if (failure) throw new Error(failure.textContent);
    await new Promise(requestAnimationFrame);
  }
  await new Promise(requestAnimationFrame);
  return (performance.now() - start) / 1000;
}

const host = await startHost(exportSite([lesson]));
const server = await startServer(["--port", "0"]);
const browser = await launch(name, folder);
const sides = [];
for (const address of [server.link.href, host.publish().address])
  sides.push({
    student: await Student.at(browser, `${address}lesson-${lesson}.html#99`),
    times: [],
  });

// They take turns, so that a busy machine slows both. The first round loads, and does not count.
for (let round = 0; round <= rounds; ++round) {
  for (const { student, times } of sides) {
    await student.page.bringToFront();
    await student.write(faulty.replaceAll("sum", `sum${Date.now()}`));
    const seconds = await student.page.evaluate(secondsToPicture);
    if (round > 0) times.push(seconds);
  }
}
const [served, alone] = sides.map(({ times }) => times.toSorted((a, b) => a - b)[rounds >> 1]);
const what = `${name}, an edit of ${lesson} to its picture, serve against a site (s)`;
console.log([what, served.toFixed(3), alone.toFixed(3), (alone / served).toFixed(2)].join("\t"));
await browser.close();
await server.stop();
host.stop();
