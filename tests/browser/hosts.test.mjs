// The course on a plain static host, under a sub-path, in each browser.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { exportSite, folder, program, root } from "./common.mjs";
import { startHost } from "./static_host.mjs";
import { browsers, downloaded, launch, plainName, Student } from "./student.mjs";

if (!Object.values(browsers).every(Boolean)) {
  console.log("skipped: chromium and firefox must be on the PATH");
  process.exit(77);
}
const task = "task-matrix-product";
const site = exportSite(["scan-races", "warp-lockstep", task]);
const host = await startHost(site);
after(host.stop);

const kernel = (lesson, name) => readFileSync(join(root, "kernels", lesson, `${name}.cu`), "utf8");
const compilerFetches = (copy) => copy.asked.filter((path) => path.startsWith("compiler/")).length;
const exercise = `lesson-${task}.html#99`;
const turn = `__global__ void turn(int* out) {
  __shared__ int row[64];
  row[threadIdx.x] = threadIdx.x;
  out[threadIdx.x] = row[63 - threadIdx.x];
}`;

test("an export takes away the lessons that it no longer has, unless they were changed", () => {
  const own = join(folder, "again");
  const again = (...more) =>
    spawnSync(program, [
      "export",
      "--all",
      ...more,
      "--engine",
      "sim",
      "-o",
      own,
    ]).stderr.toString();
  again("task-dot", "task-scan", "task-reverse", "--solutions");
  appendFileSync(join(own, "lesson-task-scan.html"), "mine");
  assert.match(again("task-reverse"), /lesson-task-scan.html is no part of this site: remove it/);
  assert.deepEqual(
    readdirSync(own).filter((name) => name.startsWith("lesson-")),
    ["lesson-task-reverse.html", "lesson-task-reverse.kit", "lesson-task-scan.html"],
  );
});

for (const name of Object.keys(browsers)) {
  describe(name, async () => {
    const downloads = join(folder, name);
    const browser = await launch(name, downloads);
    after(() => browser.close());
    const students = [];
    afterEach(() => Promise.all(students.splice(0).map((each) => each.leave())));
    const open = async (address, options) => {
      students.push(await Student.at(browser, address, options));
      return students.at(-1);
    };

    test("a student passes a task after three faults, and grade agrees", async () => {
      const copy = host.publish();
      const student = await open(copy.address);
      await student.follow(() => student.click(`[data-lesson=${task}]`));
      while ((await student.count(".cm-editor, .kernel-offer")) === 0) await student.press("Next");
      await student.find(".cm-editor");
      assert.equal(compilerFetches(copy), 0);

      const solution = kernel(task, "solution");
      const check = async (code, verdict) => {
        await student.write(code);
        await student.press("Check");
        await student.sees(verdict, ".status");
      };
      await check(solution.replace("int sum = 0;", "int sum = 0"), /Not yet[\s\S]*expected .*;/);
      await check(solution.replace("__syncthreads();", ""), /Not yet[\s\S]*(race|barrier)/);
      assert.match(await student.textOf(".cm-line.lit"), /s[ab]\[y\]\[x\] =/);
      assert.ok((await student.count("article svg")) > 0);
      await check(solution.replace("sb[k][x]", "sb[x][k]"), /Not yet[\s\S]*c\[\d+\]/);
      assert.ok((await student.count("article svg")) > 0);
      assert.equal(await student.count(".cm-line.lit"), 0);
      // Only the worker can give the formula of an element that the picture did not open with.
      await student.press("See the run");
      const picture = await (await student.find("article svg")).boundingBox();
      await student.page.mouse.click(picture.x + 657, picture.y + 303);
      await student.sees(/a\[(?!0\])\d+\]\[8·i/, "article svg");
      await student.press("Hint 1");
      await student.sees(/each thread loads one element/);
      await check(solution, /Passed/);
      assert.equal(compilerFetches(copy), 1);

      await student.press("Download my answer");
      const answer = join(downloads, `${task}.cu`);
      assert.equal(await downloaded(answer), solution);
      const grade = ["grade", task, answer, "--engine", "sim"];
      assert.match(execFileSync(program, grade, { cwd: downloads, encoding: "utf8" }), /passed/i);
      await student.follow(() => student.press("Lessons"));
      await student.find(`[data-lesson=${task}] .good`);
    });

    test("a student goes to a wrong value's sources, and steps", async () => {
      const student = await open(`${host.publish().address}lesson-scan-races.html#2`);
      await student.click(".answer.right");
      await student.click('[aria-label^="out[32] = 49"]');
      assert.match(await student.textOf("figcaption"), /49, not 33[\s\S]*before\[32\] = 49/);
      assert.match(await student.textOf("article + article figcaption"), /before\[32\] = 33/);
      await student.press("Explore");
      await student.choose("Step by", "barrier");
      await student.click('[aria-label="Step back"]');
      assert.match(await student.textOf(".lines .lit"), /__syncthreads/);
    });

    test("parameters and schedules need no compiler, and no service worker", async () => {
      const copy = host.publish({ name: plainName });
      const student = await open(`${copy.address}lesson-scan-races.html#3`);
      assert.equal(await student.page.evaluate(() => "serviceWorker" in navigator), false);
      await student.choose("Schedule", "sequential");
      await student.sees(/\d+ wrong/, ".pill");
      await student.click('[aria-label^="Step 11:"]');
      await student.choose("Length", "104");
      await student.sees(/of 104/, ".stages:not(.old) .frame");
      assert.equal(compilerFetches(copy), 0);

      await copy.change("worker.js", (text) => `${text}\n// of another export`);
      await student.press("Edit:");
      await student.sees(/site has changed.*Reload/, ".status");
    });

    test("the playground stops a download and an endless loop, and then works offline", async () => {
      const copy = host.publish();
      const student = await open(copy.address);
      await student.sees(/kept the lessons for working offline/, "footer");
      await student.follow(() => student.click('[href="playground.html"]'));
      copy.stalls = true;
      await student.write(turn);
      await student.sees(/^turn<<</, "textarea");
      await student.sees(/^[1-3] of \d\d MB/, "progress + *");
      await student.press("Stop");
      await student.find("progress[hidden]");
      copy.stalls = false;

      await student.write("spin<<<1, 64>>>(int[64])", "textarea");
      await student.press("Run");
      await student.sees(/spin/, ".status.bad");
      await student.press("Suggest one");
      await student.sees(/^turn<<</, "textarea");
      assert.equal(await student.textOf(".status"), "");

      await student.write("turn<<<1, 64>>>(int[64])\nturn<<<1, 64>>>(int[64])", "textarea");
      await student.press("Run");
      await student.sees(/race/, ".results h2");
      await student.press("Next");
      assert.doesNotMatch(await student.textOf("h2[tabindex]"), /race/);

      await student.write(turn.replace("}", "for (;;) ++out[threadIdx.x]; }"));
      await student.press("Run");
      await student.press("Stop");
      await student.sees(/^Stopped/, ".status");
      const mended = turn.replace("  out", "  __syncthreads();\n  out");
      await student.write(mended);
      await student.press("Run");
      await student.sees(/No rule is broken/, ".results h2");
      assert.equal(compilerFetches(copy), 2);

      copy.isDown = true;
      await student.reload();
      assert.equal(await student.code(), mended);
      assert.match(await student.textOf("textarea"), /^turn<<<1, 64>>>.*\nturn/);
      await student.press("Run");
      await student.sees(/No rule is broken/, ".results h2");
      await student.go(`${copy.address}lesson-scan-races.html#3`);
      await student.choose("Schedule", "sequential");
      await student.sees(/\d+ wrong/, ".pill");
    });

    test("a link's code is text, waits for Run, and leaves one's own alone", async () => {
      const copy = host.publish();
      copy.stalls = true;
      const address = `${copy.address}playground.html`;
      const code = `// <img src=x onerror="document.title='ran'"> </script> é\n${turn}`;
      const launches = "turn<<<1, 64>>>(<b>bold</b>)";
      const student = await open(address);
      await student.write(code);
      await student.write(launches, "textarea");
      await student.press("Copy a link");
      const link = await student.textOf(".link input");
      await student.write("// my own");
      await student.press("Stop");

      const fetches = compilerFetches(copy);
      await student.follow(() => student.page.evaluate((to) => location.assign(to), link));
      await student.sees(/This code is from a link/);
      assert.equal(await student.code(), code);
      assert.equal(await student.textOf("textarea"), launches);
      assert.equal(await student.count("main :is(img[src=x], b, section)"), 0);
      assert.equal(compilerFetches(copy), fetches);
      await student.write("// the link's, changed");
      await student.follow(() => student.click(".note a"));
      assert.equal(await student.code(), "// my own");
      await student.follow(() =>
        student.page.evaluate((to) => location.assign(to), link.slice(0, -9)),
      );
      await student.sees(/damaged or cut short/);
    });

    test("a new export is not mixed with the old one, and a crash is survived", async () => {
      const copy = host.publish();
      const page = "lesson-scan-races.html";
      const student = await open(copy.address);
      await student.sees(/working offline/, "footer");
      await student.go(`${copy.address}${page}#3`);
      const engine = String(await copy.read("engine.js"));
      await copy.change("real.js", () => engine);
      await copy.change(
        "engine.js",
        () => `import make from "./real.js";
          export default async (options) => {
            const module = await make(options), { ccall } = module;
            module.ccall = (...all) => String(all[3]).includes("random") ? new ArrayBuffer(2 ** 52) : ccall(...all);
            return module;
          };`,
      );
      await copy.change(page, (text) => text.replace("<h1>", "<h1>New: "));

      const newer = await open(copy.address);
      await newer.sees(/working offline/, "footer");
      await student.page.bringToFront();
      await student.choose("Schedule", "sequential");
      await student.sees(/site has changed.*Reload/, ".status");
      await student.reload();
      assert.match(await student.textOf("h1"), /^New: /);
      await student.choose("Schedule", "random");
      await student.sees(/Your code is kept/, ".status");
      await student.choose("Schedule", "sequential");
      await student.sees(/\d+ wrong/, ".pill");
    });

    test("a file that is not the listed one is neither used nor kept", async () => {
      const copy = host.publish();
      const editor = String(await copy.read("editor.js"));
      await copy.change("editor.js", (text) => `${text}\n// of another export`, false);
      const student = await open(copy.address);
      await student.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
      await student.go(copy.address + exercise);
      await student.sees(/missing or damaged on its host/);
      await copy.change("editor.js", () => editor, false);
      assert.match(await student.code(), /Your code goes here/);
    });

    test("where code can't be run, the page says why and offers the kernel", async () => {
      const under = (policy) => host.publish({ headers: { "Content-Security-Policy": policy } });
      const scripts = "script-src 'unsafe-inline' 'wasm-unsafe-eval'";
      const oldBrowser = () => {
        window.Worker = class {};
      };
      for (const [address, why, before] of [
        [`${pathToFileURL(site)}/`, /opened as a file/],
        [under("script-src 'unsafe-inline'").address, /needs WebAssembly/],
        [under(scripts).address, /Content-Security-Policy/],
        [host.publish().address, /lacks module workers/, oldBrowser],
      ]) {
        const student = await open(address + exercise, { before });
        await student.sees(why, ".workshop");
        await student.sees(/Your code goes here/, "article");
        await student.sees(/Download the kernel/, "button");
        await student.press("Back");
        assert.match(await student.textOf("h2"), /The job|rule/i);
      }

      const noWorkers = under(`${scripts} 'self'; worker-src 'none'`);
      const student = await open(`${noWorkers.address}lesson-scan-races.html#3`);
      await student.choose("Schedule", "sequential");
      await student.sees(/Content-Security-Policy/, ".status");

      const small = host.publish();
      await small.change(`lesson-${task}.html`, (text) => text.replace(/ data-compiler=""/, ""));
      await student.go(small.address + exercise);
      await student.sees(/made without the compiler/, ".workshop");
      await student.sees(/Download my answer/, "button");
      assert.equal(await student.count(".workshop .primary"), 0);
    });

    test("a host that forbids WebAssembly still shows the first picture", async () => {
      const headers = { "Content-Security-Policy": "script-src 'unsafe-inline'" };
      const student = await open(`${host.publish({ headers }).address}lesson-scan-races.html#1`);
      await student.sees(/pictures can't be drawn.*WebAssembly/, "[role=alert]");
      assert.ok((await student.count("svg")) > 0);
    });

    test("on a narrow screen a word opens on a tap, and the text follows the cards", async () => {
      const address = `${host.publish().address}lesson-warp-lockstep.html#4`;
      const student = await open(address, { width: 500 });
      await student.click("abbr");
      assert.match(await student.textOf(".meaning"), /thread/);
      await student.sees(/In the lower card, lane 0/);
      await student.page.setViewport({ width: 1280, height: 720 });
      await student.sees(/On the right, lane 0/);
    });
  });
}
