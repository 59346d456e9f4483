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

test("every lesson is small, offline, and fits a phone with every picture drawn", async () => {
  const names = readdirSync(folder).filter((name) => name.startsWith("lesson-"));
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
  assert.equal(await page.locator(".course a").count(), names.length);
  page.on("request", (request) => assert.match(request.url(), /^(file|data|blob):/));
  for (const name of names) {
    assert.ok(statSync(join(folder, name)).size < 2e6, name);
    assert.doesNotMatch(
      readFileSync(join(folder, name), "utf8"),
      /The solution<|class="missed"/,
      name,
    );
    await page.goto(address(name));
    await page.waitForSelector(".marks");
    const faults = await page.evaluate(() =>
      [...document.querySelectorAll(".marks button")].flatMap((mark) => {
        mark.click();
        const blank = [...document.querySelectorAll("section:not(.away) figure")].some(
          (figure) => figure.checkVisibility() && !figure.querySelector("svg"),
        );
        return blank || document.documentElement.scrollWidth > innerWidth ? [mark.title] : [];
      }),
    );
    assert.deepEqual(faults, [], name);
  }
});

test("a question hides the outcome until it is answered, and progress is kept", async () => {
  const page = await openPage(browser, address("lesson-scan-races.html", 2));
  await page.waitForSelector(".marks");
  assert.equal(await shown(page).locator(".pill:visible").count(), 0);
  await shown(page).locator(".answer.right").click();
  assert.match(await shown(page).locator(".reason:visible").innerText(), /right/);
  assert.match(await shown(page).locator(".pill").first().innerText(), /\d+ wrong/);
  assert.match(await shown(page).locator(".origin").first().innerText(), /Simulator, sequential/);
  await page.getByRole("link", { name: "Lessons" }).click();
  await page.getByText("step 2 of 10").click();
  await page.waitForSelector(".marks");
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
  const hidden = await page.locator("details:not(.aside) p").allTextContents();
  const reason = await shown(page).locator(".reason:visible p").innerText();
  const text = await printed(page);
  assert.ok(hidden.length > 3);
  for (const paragraph of hidden) assert.ok(text.includes(paragraph), paragraph);
  assert.ok(!text.includes(reason));
  assert.equal(await page.locator("section:visible").count(), steps);
  assert.equal(await page.locator("[aria-pressed=true]:visible").count(), 0);
  assert.equal(await page.locator("section:has(.question) .pill:visible").count(), 0);
  assert.equal(await page.locator("figure:visible:not(:has(svg))").count(), 0);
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
  assert.equal(await shown(page).locator(".veil").count(), 1);
});
