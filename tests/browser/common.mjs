import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";

export const root = join(import.meta.dirname, "../..");
export const program = process.env.SMEMLAB;
export const folder = mkdtempSync(join(tmpdir(), "smemlab test "));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const onPath = (name, ...more) =>
  [...process.env.PATH.split(delimiter), ...more].map((each) => join(each, name)).find(existsSync);

/** Gives the folder of a static site that has only these lessons. */
export function exportSite(lessons) {
  const site = join(folder, "site");
  execFileSync(program, ["export", "--all", ...lessons, "--engine", "sim", "-o", site], {
    stdio: "pipe",
  });
  return site;
}

export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((each) => once(each, "listening")));
  const ports = servers.map((each) => each.address().port);
  await Promise.all(servers.map((each) => once(each.close(), "close")));
  return ports;
}

/** Ends the test as skipped if there is no browser. */
export async function openBrowser() {
  const executablePath = onPath("chromium");
  if (!executablePath) {
    console.log("skipped: chromium is not on the PATH");
    process.exit(77);
  }
  const { chromium } = createRequire(join(root, "web/"))("playwright-core");
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** A page on which an error in the script fails the test. */
export async function openPage(browser, address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  page.on("pageerror", (error) => {
    throw error;
  });
  await page.goto(address);
  await page.waitForSelector("body[data-ready], .course");
  return page;
}

export async function startServer(options, env = {}) {
  const child = spawn(program, ["serve", ...options], {
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, ...env },
  });
  process.on("exit", () => child.kill());
  const [link] = await once(createInterface(child.stdout), "line");
  const stop = async () => {
    child.kill("SIGINT");
    await once(child, "exit");
  };
  return { link: new URL(link), stop };
}
