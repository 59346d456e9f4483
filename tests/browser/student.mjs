// What a student does on a page, in Chromium or in Firefox.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onPath, root } from "./common.mjs";

/** It leads to this machine, but browsers don't trust it as they do localhost. */
export const plainName = "course.test";

export const browsers = {
  chrome: onPath("chromium"),
  firefox: onPath("firefox-esr") ?? onPath("firefox"),
};

export function launch(browser, downloads) {
  const ways = {
    chrome: {
      args: [
        "--no-sandbox",
        "--no-proxy-server",
        `--host-resolver-rules=MAP ${plainName} 127.0.0.1`,
      ],
      downloadBehavior: { policy: "allow", downloadPath: downloads },
    },
    firefox: {
      extraPrefsFirefox: {
        "network.proxy.type": 0,
        "network.dns.localDomains": plainName,
        "browser.download.folderList": 2,
        "browser.download.dir": downloads,
      },
    },
  };
  const puppeteer = createRequire(join(root, "web/"))("puppeteer-core");
  return puppeteer.launch({ browser, executablePath: browsers[browser], ...ways[browser] });
}

export async function downloaded(file) {
  while (!existsSync(file) || readFileSync(file).length === 0) await sleep(50);
  return readFileSync(file, "utf8");
}

/** A selector here is of what is not on another step. */
export class Student {
  constructor(page) {
    this.page = page;
  }

  static async at(browser, address, { width = 1280, before } = {}) {
    const student = new Student(await browser.newPage());
    student.page.setDefaultTimeout(90_000);
    await student.page.setViewport({ width, height: 720 });
    if (before) await student.page.evaluateOnNewDocument(before);
    await student.go(address);
    return student;
  }

  /** The next student finds no code and no progress. */
  async leave() {
    await this.page.evaluate(() => localStorage.clear());
    await this.page.close();
  }

  async go(address) {
    await this.page.goto(address);
    await this.arrive();
  }

  async reload() {
    await this.follow(() => this.page.evaluate(() => setTimeout(() => location.reload())));
  }

  /** `leave` leads to another page. */
  async follow(leave) {
    await this.page.evaluate(() => document.documentElement.classList.add("left"));
    await leave();
    await this.arrive();
  }

  arrive() {
    return this.page.waitForSelector("html:not(.left) :is(body[data-ready], .course)");
  }

  find(selector) {
    return this.page.waitForSelector(`${selector}:not(.away *)`);
  }

  count(selector) {
    return this.page.$$eval(`${selector}:not(.away *)`, (all) => all.length);
  }

  async textOf(selector) {
    return (await this.find(selector)).evaluate((each) => each.value ?? each.textContent);
  }

  async click(selector) {
    await this.page.locator(`${selector}:not(.away *)`).click();
  }

  /** Waits until something in sight has such a text, and gives it. */
  async sees(words, selector = "p") {
    const look = (where, source) =>
      [...document.querySelectorAll(where)].find(
        (each) => each.checkVisibility() && new RegExp(source).test(each.value || each.textContent),
      );
    try {
      return await this.page.waitForFunction(look, { polling: 30 }, selector, words.source);
    } catch (cause) {
      const text = await this.page.$$eval(":is(h2, .status, .pill, .remark):not(.away *)", (all) =>
        all.map((each) => each.textContent).join("\n"),
      );
      throw new Error(`no ${selector} says ${words}, on a page with:\n${text}`, { cause });
    }
  }

  async press(label) {
    await (await this.sees(new RegExp(`^${label}`), "button, summary")).click();
  }

  async choose(label, value) {
    const holder = await this.sees(new RegExp(`^${label}`), "label");
    await (await holder.$("select")).select(value);
  }

  /** Replaces the whole text of an editor or a field. */
  async write(text, selector = ".cm-content") {
    await (await this.find(selector)).focus();
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press("a");
    await this.page.keyboard.up("Control");
    await this.page.evaluate((all) => document.execCommand("insertText", false, all), text);
  }

  async code() {
    await this.find(".cm-line");
    return this.page.$$eval(".cm-line:not(.away *)", (lines) =>
      lines.map((line) => line.textContent).join("\n"),
    );
  }
}
