import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { folder, freePorts, onPath, openBrowser, openPage, root, startServer } from "./common.mjs";

const browser = await openBrowser();
let server = await startServer(["--port", "0"]);
after(() => Promise.all([browser.close(), server.stop()]));

const lesson = "scan-races";
const kernel = (name) => readFileSync(join(root, "kernels", lesson, `${name}.cu`), "utf8");

function ask(link, path, body, headers = {}) {
  return new Promise((resolve, reject) => {
    const options = {
      host: "127.0.0.1",
      port: link.port,
      path,
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", ...headers },
    };
    request(options, async (response) =>
      resolve({
        status: response.statusCode,
        headers: response.headers,
        text: (await response.toArray()).join(""),
      }),
    )
      .on("error", reject)
      .end(body && JSON.stringify(body));
  });
}

async function type(page, text) {
  await page.locator("section:not(.away) .cm-content").press("Control+a");
  await page.keyboard.insertText(text);
}

test("an answer is checked, downloaded, and outlives a reload and a restart", async () => {
  const page = await openPage(browser, `${server.link}lesson-${lesson}.html#99`);
  await page.getByRole("button", { name: "Check" }).click();
  await page.getByText("Not yet.").waitFor();
  assert.ok((await page.locator("section:not(.away) .cell").count()) > 0);
  await type(page, kernel("solution"));
  await server.stop();
  await page.getByRole("button", { name: "Check" }).click();
  await page.getByText("The server does not answer").waitFor();
  server = await startServer(["--port", server.link.port]);
  await page.reload();
  await page.locator(".cm-content").press("Control+Enter");
  await page.getByText("Passed.").waitFor();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download my answer" }).click(),
  ]);
  assert.equal(readFileSync(await download.path(), "utf8"), kernel("solution"));
});

const textIn = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("section:not(.away) .cm-line")]
      .map((line) => line.textContent)
      .join("\n"),
  );

async function tabOf(context, step) {
  const page = await context.newPage();
  await page.goto(`${server.link}lesson-${lesson}.html#${step}`);
  await page.waitForSelector("body[data-ready]");
  return page;
}

test("an older tab follows a newer one, and Start again loses nothing", async () => {
  const context = await browser.newContext();
  const [older, newer] = [await tabOf(context, 99), await tabOf(context, 99)];
  await older.locator(".cm-content").waitFor();
  await type(newer, "// my answer");
  await older.getByText("// my answer").waitFor();
  await older.locator(".cm-content").press("Control+End");
  await older.keyboard.type("!");
  await newer.getByText("my answer!").waitFor();

  await newer.getByRole("button", { name: "Start again" }).click();
  await newer.reload();
  await newer.getByLabel("Earlier versions").selectOption({ index: 1 });
  assert.equal(await textIn(newer), "// my answer!");

  await type(older, "x");
  await older.getByLabel("Earlier versions").selectOption({ index: 1 });
  assert.equal(await textIn(older), "// my answer!");
});

test("a kernel has one text on all steps, and storage 1 opens whole", async () => {
  const context = await browser.newContext();
  const page = await tabOf(context, 1);
  // Both stages run fixed.cu.
  await page.evaluate((lesson) => {
    localStorage.setItem(`smemlab/code/${lesson}/fixed`, "// first");
    localStorage.setItem(`smemlab/code/${lesson}/two-blocks`, "// second");
  }, lesson);
  await page.reload();
  const step = page.locator("section:not(.away)");
  const edit = async (number) => {
    await page.getByRole("button", { name: `Step ${number}:` }).click();
    if ((await step.locator(".cm-content").count()) === 0)
      await step.getByText("Edit:").last().click();
    await step.locator(".cm-content").press("Control+End");
  };
  await edit(4);
  assert.equal(await textIn(page), "// first");
  await edit(10);
  await page.keyboard.type(" and more");
  await edit(4);
  assert.equal(await textIn(page), "// first and more");
  await step.getByLabel("Earlier versions").selectOption({ index: 1 });
  assert.equal(await textIn(page), "// second");
});

test("neither a verdict nor a picture outlives its code", async () => {
  const page = await openPage(browser, `${server.link}lesson-${lesson}.html#99`);
  const step = page.locator("section:not(.away)");
  await step.getByRole("button", { name: "Check" }).click();
  await step.getByText("Not yet.").waitFor();
  assert.match(await step.locator("article h3").innerText(), /^Your kernel, n=\d+/);
  await type(page, kernel("solution"));
  await step.getByText("The code has changed").waitFor();
  assert.equal(await step.locator(".stages.old").count(), 1);
  assert.equal(await step.locator(".pill:visible").count(), 0);
  await step.getByRole("button", { name: "Check" }).click();
  await step.getByText("Passed.").waitFor();
  assert.equal(await step.locator("article").count(), 0);

  await step.locator(".cm-content").press("x");
  await step.getByText("The code has changed").waitFor();
  assert.equal(await step.getByText("Passed.").count(), 0);
});

test("a step takes another schedule and an edited kernel", async () => {
  const page = await openPage(browser, `${server.link}lesson-${lesson}.html#2`);
  const step = page.locator("section:not(.away)");
  await step.locator(".answer").first().click();
  await step.getByLabel("Schedule").selectOption("reversed");
  await step.getByText("Right by luck", { exact: true }).waitFor();
  await step.getByText("Edit:").first().click();
  await type(page, "__global__ void scan() { <b>nothing</b> }");
  await step.getByRole("button", { name: "Run", exact: true }).click();
  await step.getByText("Does not compile").waitFor();
  await type(page, kernel("fixed"));
  await step.getByRole("button", { name: "Run", exact: true }).click();
  await step.getByText("All right").nth(1).waitFor();
});

test("Stop ends the wait for the server, and no bar covers a card", async () => {
  const page = await openPage(browser, `${server.link}lesson-bank-conflicts.html#3`);
  const step = page.locator("section:not(.away)");
  const assertUncovered = async () => {
    const card = await step.locator("article").last().boundingBox();
    assert.ok(card.y + card.height <= (await step.locator(".timeline").boundingBox()).y);
  };
  await assertUncovered();
  await step.getByRole("button", { name: "Explore" }).click();
  await step.getByLabel("View", { exact: true }).selectOption("Banks");
  await assertUncovered();
  await step.getByRole("button", { name: "Done" }).click();

  await page.route("**/run", () => {});
  await step.getByLabel("Schedule").selectOption("reversed");
  await step.getByRole("button", { name: "Stop" }).click();
  assert.equal(await step.getByRole("status").first().innerText(), "Stopped.");
});

test("strangers' names and pages, bad requests and solutions are refused", async () => {
  const status = async (...rest) => (await ask(server.link, ...rest)).status;
  assert.equal(await status("/", null, { Host: "other.test" }), 403);
  assert.equal(
    await status("/check", { lesson, answer: "" }, { Origin: "http://other.test" }),
    403,
  );
  assert.equal(await status("/../kernels/scan-races/solution.cu"), 404);
  for (const wrong of [
    {},
    { section: 99 },
    { section: 1, set: ["none=1"] },
    { section: 1, edits: { solution: "int x;" } },
  ])
    assert.equal(await status("/run", { lesson, ...wrong }), 400);
  const page = (await ask(server.link, `/lesson-${lesson}.html`)).text;
  assert.doesNotMatch(page, /The solution</);
});

test("submitted code learns nothing of another file", async () => {
  const secret = join(folder, "secret.h");
  writeFileSync(secret, "#error the_secret_word\n");
  const reply = async (before) =>
    (await ask(server.link, "/check", { lesson, answer: before + kernel("solution") })).text;
  for (const attempt of [
    `#include "${secret}"\n`,
    `#embed "${secret}"\n`,
    `#define F "${secret}"\n#include F\n`,
    `#pragma GCC dependency "${secret}"\n#error stop\n`,
  ]) {
    assert.doesNotMatch(await reply(attempt), /the_secret_word|"passed":true/);
  }
  const joined = "#define JOIN(a, b) a##b\n#if JOIN(__has_, include)";
  for (const asking of ["#if __has_include", "#define HAS __has_include\n#if HAS", joined]) {
    const probe = async (file) =>
      (await reply(`${asking}("${file}")\n#error there\n#endif\n`)).replaceAll(file, "");
    assert.equal(await probe(secret), await probe(join(folder, "absent.h")));
    assert.equal(await probe(folder), await probe(`${folder}-absent`));
  }
  assert.match(await reply(`${joined}(<cuda_fp16.h>)\n#error there\n#endif\n`), /there/);
});

test("Tab indents, Check waits for its verdict, and an editor opens once the server is back", async () => {
  const page = await openPage(browser, `${server.link}lesson-${lesson}.html#1`);
  await server.stop();
  await page
    .getByRole("button", { name: /^Step \d+:/ })
    .last()
    .click();
  await page.getByText("The editor opens with your code").waitFor();
  server = await startServer(["--port", server.link.port]);
  await type(page, "x");
  await page.keyboard.press("Tab");
  assert.equal(await textIn(page), "  x");

  const held = new Promise((resolve) => page.route("**/check", resolve));
  const check = page.getByRole("button", { name: "Check" });
  await check.click();
  const route = await held;
  assert.ok(await check.isDisabled());
  await route.continue();
  await page.getByText("Not yet.").waitFor();
  assert.ok(await check.isEnabled());
});

test("two servers behind nginx keep their own cookies", async (context) => {
  const nginx = onPath("nginx", "/usr/sbin");
  if (!nginx) return context.skip("nginx is not installed");
  const [front, ...backs] = await freePorts(3);
  const links = [];
  for (const port of backs) {
    const url = `http://localhost:${front}/class-${port}`;
    const own = await startServer(["--port", `${port}`, "--public-url", url]);
    context.after(own.stop);
    links.push(own.link);
  }
  const places = backs.map(
    (port) => `location /class-${port}/ { proxy_pass http://127.0.0.1:${port}/; }`,
  );
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
     http { access_log off; ${temporary.join(" ")} server { listen 127.0.0.1:${front}; ${places.join(" ")} } }`,
  );
  const proxy = spawn(nginx, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: "inherit",
  });
  context.after(() => proxy.kill());
  const first = () => ask(links[0], links[0].pathname).catch(() => sleep(50).then(first));
  assert.equal((await first()).status, 403);

  const page = await (await browser.newContext()).newPage();
  for (const link of links) await page.goto(link.href);
  for (const link of links) {
    await page.goto(new URL(`lesson-${lesson}.html#99`, link).href);
    await page.getByRole("button", { name: "Check" }).click();
    await page.getByText("Not yet.").waitFor();
  }
  const foreign = { Origin: "http://other.test" };
  assert.equal(
    (await ask(links[0], links[0].pathname + links[0].search, null, foreign)).status,
    403,
  );
});

test("beyond this machine a token is needed, and a full queue answers 429", async () => {
  const open = await startServer([
    "--port",
    "0",
    "--host",
    "0.0.0.0",
    "--jobs",
    "1",
    "--queue",
    "0",
  ]);
  try {
    assert.equal((await ask(open.link, "/")).status, 403);
    assert.equal((await ask(open.link, "/?token=wrong")).status, 403);
    const entered = await ask(open.link, `/${open.link.search}`);
    assert.equal(entered.status, 200);
    const headers = { Cookie: entered.headers["set-cookie"][0].split(";")[0] };
    const answer = kernel("solution").replace(
      "__syncthreads();",
      "for (volatile int i = 0; i == 0;) {}",
    );
    const replies = await Promise.all(
      [0, 1, 2].map(() => ask(open.link, "/check", { lesson, answer }, headers)),
    );
    assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 429, 429]);
    assert.match(replies.find(({ status }) => status === 200).text, /far more work/);
  } finally {
    await open.stop();
  }
});
