// The course on a plain static host, under a sub-path, in each browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { after, describe, test } from "node:test";
import { folder, onPath, program, root } from "./common.mjs";

const browsers = [
  { browser: "chrome", executablePath: onPath("chromium"), args: ["--no-sandbox"] },
  { browser: "firefox", executablePath: onPath("firefox-esr") ?? onPath("firefox") },
];
if (!browsers.every((each) => each.executablePath)) {
  console.log("skipped: chromium and firefox must be on the PATH");
  process.exit(77);
}
const puppeteer = createRequire(join(root, "web/"))("puppeteer-core");
execFileSync(program, ["export", "--all", "--engine", "sim", "-o", folder]);

// Under /strict/, the host allows scripts but no WebAssembly.
const host = createServer(async (request, response) => {
  const page = await readFile(join(folder, basename(request.url))).catch(() => null);
  response.setHeader("Content-Type", "text/html");
  if (request.url.startsWith("/strict/"))
    response.setHeader("Content-Security-Policy", "script-src 'unsafe-inline'");
  response.writeHead(page && /^\/(strict|~staff\/cuda)\//.test(request.url) ? 200 : 404).end(page);
}).listen(0, "127.0.0.1");
await once(host, "listening");
after(() => host.close().closeAllConnections());
const address = (path) => `http://127.0.0.1:${host.address().port}/${path}`;

const shown = "section:not(.away)";
const textOf = (page, selector) => page.$eval(`${shown} ${selector}`, (each) => each.textContent);
const press = (page, selector) => page.locator(`${shown} ${selector}`).click();

for (const options of browsers) {
  describe(options.browser, async () => {
    const browser = await puppeteer.launch(options);
    after(() => browser.close());
    const open = async (path, width = 1280) => {
      const page = await browser.newPage();
      await page.setViewport({ width, height: 720 });
      await page.goto(address(path));
      await page.waitForSelector("body[data-ready], .course");
      return page;
    };

    test("a student goes from the list to a wrong value's sources, and steps", async () => {
      const page = await open("~staff/cuda/index.html");
      await Promise.all([page.waitForNavigation(), page.click("[data-lesson=scan-races]")]);
      await page.waitForSelector("body[data-ready]");
      await press(page, ".turns .primary");
      await press(page, ".answer.right");
      await press(page, '[aria-label^="out[32] = 49"]');
      assert.match(await textOf(page, "figcaption"), /49, not 33[\s\S]*before\[32\] = 49/);
      assert.match(await textOf(page, "article + article figcaption"), /before\[32\] = 33/);
      await press(page, ".mode");
      await page.select(`${shown} [aria-label="Step by"]`, "barrier");
      await press(page, '[aria-label="Step back"]');
      assert.match(await textOf(page, ".lines .lit"), /__syncthreads/);
    });

    test("a host that forbids WebAssembly still shows the text and the first picture", async () => {
      const page = await open("strict/lesson-scan-races.html#1");
      assert.match(await page.$eval("[role=alert]", (each) => each.textContent), /WebAssembly/);
      assert.ok(await page.$(`${shown} svg`));
      await press(page, ".turns .primary");
      assert.equal(await textOf(page, "h2"), "The race");
    });

    test("on a narrow screen a word opens on a tap, and the text follows the cards", async () => {
      const page = await open("~staff/cuda/lesson-warp-lockstep.html#4", 500);
      await press(page, "abbr");
      assert.match(await textOf(page, ".meaning"), /thread/);
      const says = (words) =>
        page.waitForFunction(
          (where, what) => document.querySelector(where).textContent.includes(what),
          {},
          `${shown} .text`,
          words,
        );
      await says("In the lower card, lane 0");
      await page.setViewport({ width: 1280, height: 720 });
      await says("On the right, lane 0");
    });
  });
}
