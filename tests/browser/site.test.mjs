import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { folder, openBrowser, openPage, program, root } from "./common.mjs";

const browser = await openBrowser();
after(() => browser.close());
const own = "<!doctype html><title>My course</title>";
writeFileSync(join(folder, "index.html"), own);
execFileSync(program, ["export", "--all", "--engine", "sim", "-o", folder]);
const address = (name, step) => pathToFileURL(join(folder, name)) + (step ? `#${step}` : "");
const shown = (page) => page.locator("section:not(.away)");

test("every lesson is small, offline, and fits a phone with every picture drawn and legible", async () => {
  const names = readdirSync(folder).filter((name) => /^lesson-.*html$/.test(name));
  assert.equal(
    names.length,
    readdirSync(join(root, "lessons"), { withFileTypes: true }).filter(
      (each) =>
        each.isDirectory() &&
        statSync(join(root, "lessons", each.name, "lesson.md"), { throwIfNoEntry: false }),
    ).length,
  );
  const page = await openPage(browser, address("index.html"), {
    viewport: { width: 375, height: 667 },
  });
  assert.equal(await page.locator(".course [data-lesson]").count(), names.length);
  page.on("request", (request) => assert.match(request.url(), /^(file|data|blob):/));
  for (const name of names) {
    assert.ok(statSync(join(folder, name)).size < 2e6, name);
    assert.doesNotMatch(
      readFileSync(join(folder, name), "utf8"),
      /The solution<|class="missed"/,
      name,
    );
    await page.goto(address(name));
    await page.waitForSelector("body[data-ready]");
    const faults = await page.evaluate(() =>
      [...document.querySelectorAll(".marks button")].flatMap((mark) => {
        mark.click();
        const blank = [...document.querySelectorAll("section:not(.away) .figures")].some(
          (place) => place.checkVisibility() && !place.querySelector("svg"),
        );
        const isTiny = [...document.querySelectorAll("section:not(.away) svg text")].some(
          (text) => text.getAttribute("font-size") * text.getScreenCTM().a < 12,
        );
        return blank || isTiny || document.documentElement.scrollWidth > innerWidth
          ? [mark.title]
          : [];
      }),
    );
    assert.deepEqual(faults, [], name);
  }
});

test("a question hides the outcome until it is answered, and progress is kept", async () => {
  const page = await openPage(browser, address("lesson-scan-races.html", 2));
  await page.waitForSelector("body[data-ready]");
  assert.equal(await shown(page).locator(".pill:visible").count(), 0);
  await shown(page).locator(".answer.right").click();
  assert.match(await shown(page).locator(".reason:visible").innerText(), /right/);
  assert.match(await shown(page).locator(".pill").first().innerText(), /\d+ wrong/);
  assert.match(await shown(page).locator(".origin").first().innerText(), /Simulator, sequential/);
  await page.getByRole("link", { name: "Lessons" }).click();
  await page.getByText("step 2 of 10").click();
  await page.waitForSelector("body[data-ready]");
  assert.equal(await shown(page).locator(".answer[aria-pressed=true]").count(), 1);
});

test("a cell gives its sources, and the timeline moves, by keyboard alone", async () => {
  const page = await openPage(browser, address("lesson-scan-races.html", 2));
  await shown(page).locator(".answer").first().press("Enter");
  const buggy = shown(page).locator("article").first();
  await buggy.getByRole("button", { name: /^out\[31\] = 32/ }).press("ArrowRight");
  await page.keyboard.press("Enter");
  assert.match(
    await buggy.locator("figcaption").innerText(),
    /out\[32\] is 49, not 33[\s\S]*Its sources:.*\[32\] = 49/,
  );
  await buggy.locator(".links button").first().press("Enter");
  assert.match(await buggy.locator("figcaption").innerText(), /Its sources/);
  await shown(page).getByRole("slider", { name: "Timeline" }).press("Home");
  assert.match(await shown(page).locator("output").innerText(), /^start/);
  assert.equal(await buggy.getByRole("button", { name: /^out\[32\] = 49/ }).count(), 0);
  await shown(page).getByRole("button", { name: "Next" }).press("ArrowRight");
  assert.match(page.url(), /#3$/);
});

test("a step about schedules has each, and a long run has every stop", async () => {
  const alone = join(folder, "alone.html");
  execFileSync(program, ["export", "warp-lockstep", "--engine", "sim", "-o", alone]);
  const page = await openPage(browser, address("alone.html", 3));
  await shown(page).getByLabel("Schedule").selectOption("lockstep");
  assert.match(await shown(page).locator(".origin").first().innerText(), /Simulator, lockstep/);
  assert.equal(await shown(page).locator(".pill").first().innerText(), "Right by luck");
  await shown(page).getByLabel("Schedule").selectOption("random");
  assert.match(await shown(page).locator(".pill").first().innerText(), /wrong/);
  const long = await openPage(browser, address("lesson-variable-shadowing.html", 2));
  assert.match(await shown(long).locator("output").innerText(), /of 46\)/);
});

test("Explore has every view, and Done goes back to the step's picture", async () => {
  const page = await openPage(browser, address("lesson-warp-lockstep.html", 4));
  const picture = () => shown(page).locator("article svg").first().innerHTML();
  const opening = await picture();
  await shown(page).getByRole("button", { name: "Explore" }).click();
  const views = shown(page).getByLabel("View", { exact: true });
  const pictures = new Set();
  const names = await views.locator("option").allTextContents();
  for (const name of names) {
    await views.selectOption(name);
    await shown(page).getByRole("button", { name: "Step back" }).click();
    pictures.add(await picture());
  }
  assert.ok(names.includes("Threads") && pictures.size === names.length);
  await shown(page).getByRole("button", { name: "Done" }).click();
  assert.equal(await picture(), opening);
});

test("what has the focus is not hidden under the bars", async () => {
  const page = await openPage(browser, address("lesson-scan-races.html", 1), {
    viewport: { width: 375, height: 667 },
  });
  for (let presses = 0; presses < 40; ++presses) {
    await page.keyboard.press("Tab");
    const isHidden = await page.evaluate(() => {
      const focused = document.activeElement;
      const { x, y, width, height } = focused.getBoundingClientRect();
      const bar = document
        .elementFromPoint(x + width / 2, y + height / 2)
        ?.closest(".timeline, .turns");
      return focused !== document.body && Boolean(bar) && !bar.contains(focused);
    });
    assert.ok(!isHidden, `after ${presses + 1} presses`);
  }
});

test("a run that is too large for a page leaves still pictures, and says so", async () => {
  writeFileSync(
    join(folder, "long.cu"),
    `__global__ void churn(unsigned* out) {
  __shared__ unsigned cells[256];
  unsigned state = threadIdx.x;
  for (int round = 0; round < 3000; ++round) cells[threadIdx.x] = state = state * 1664525 + 1013904223;
  out[threadIdx.x] = cells[255 - threadIdx.x];
}
int main() { unsigned* out; cudaMalloc(&out, 1024); churn<<<1, 256>>>(out); }`,
  );
  execFileSync(program, [
    "export",
    join(folder, "long.cu"),
    "--engine",
    "sim",
    "-o",
    join(folder, "long.html"),
  ]);
  assert.ok(statSync(join(folder, "long.html")).size < 2e6);
  const page = await openPage(browser, address("long.html"));
  assert.equal(await shown(page).locator("h2").innerText(), "error: race");
  assert.equal(await shown(page).locator("figure > div > svg").count(), 1);
  assert.match(await shown(page).locator(".still").innerText(), /too large/);
});

test("an early round's value goes with the other side's of that round", async () => {
  const page = await openPage(browser, address("lesson-scan-races.html", 2));
  await shown(page).locator(".answer").first().click();
  await shown(page)
    .getByRole("button", { name: /^after\[32\] = 3\b/ })
    .first()
    .click();
  assert.match(await shown(page).locator("figcaption").last().innerText(), /^after\[32\] is 2\b/);
});

test("two versions each show the store at which they first differ", async () => {
  const version = (name, index) => {
    writeFileSync(
      join(folder, name),
      `__global__ void turn(int* out) {
  __shared__ int row[64];
  row[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = row[${index}];
}
int main() { int* out; cudaMalloc(&out, 256); turn<<<1, 64>>>(out); }`,
    );
    return join(folder, name);
  };
  execFileSync(program, [
    "export",
    version("a.cu", "threadIdx.x"),
    "--beside",
    version("b.cu", "63 - threadIdx.x"),
    "--engine",
    "sim",
    "-o",
    join(folder, "two.html"),
  ]);
  const page = await openPage(browser, address("two.html"));
  const [first, second] = await shown(page).locator("figcaption").allInnerTexts();
  assert.match(first, /^out\[0\] is 0/);
  assert.match(second, /^out\[0\] is 63/);
});

test("a hand-written index is kept beside the course's", () => {
  assert.equal(readFileSync(join(folder, "index.html.old-1"), "utf8"), own);
});

test("a task that is only read is not done", async () => {
  const page = await openPage(browser, address("lesson-task-reverse.html", 99));
  await page.getByRole("link", { name: "Lessons" }).click();
  assert.equal(
    await page.locator("[data-lesson=task-reverse] small").innerText(),
    "exercise to do",
  );
});

async function printed(page) {
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  return page.locator("body").innerText();
}

test("a handout has every step, More and the hints, and none of the reader's answers", async () => {
  const page = await openPage(browser, address("lesson-scan-races.html", 2));
  await shown(page).locator(".answer.right").click();
  const steps = await page.locator("section").count();
  const hidden = await page.locator(".text details:not(.aside) p").allTextContents();
  const reason = await shown(page).locator(".reason:visible p").innerText();
  const text = await printed(page);
  assert.ok(hidden.length > 3);
  for (const paragraph of hidden) assert.ok(text.includes(paragraph), paragraph);
  assert.ok(!text.includes(reason));
  assert.equal(await page.locator("section:visible").count(), steps);
  assert.equal(await page.locator("[aria-pressed=true]:visible").count(), 0);
  assert.equal(await page.locator("section:has(.question) .pill:visible").count(), 0);
  assert.equal(await page.locator(".figures:visible:not(:has(svg))").count(), 0);
});

test("a handout has the solution that was asked for", async () => {
  const output = join(folder, "solved.html");
  execFileSync(program, ["export", "scan-races", "--engine", "sim", "--solutions", "-o", output]);
  const text = await printed(await openPage(browser, address("solved.html")));
  assert.match(text, /were one array, so an early warp/);
});

test("one's own program becomes one file", async () => {
  execFileSync(program, [
    "export",
    join(root, "tests/cases/index-minus-one.cu"),
    "--engine",
    "sim",
    "-o",
    join(folder, "own.html"),
  ]);
  const page = await openPage(browser, address("own.html"));
  await shown(page).locator(".cell").last().click();
  assert.equal(await shown(page).locator("h2").innerText(), "error: out-of-bounds");
  assert.equal(await shown(page).getByRole("button", { name: "Clear" }).count(), 1);
});
