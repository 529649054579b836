// One server and one headless Chromium for all the tests.
//
// GRAPHGAMES names the binary, and CHROMIUM the browser if it is not on the PATH. If SCREENSHOTS names a
// folder, the tests leave their pictures there.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const { CHROMIUM, CI, GRAPHGAMES, PATH = "", SCREENSHOTS } = process.env;
const binary = GRAPHGAMES ?? fileURLToPath(new URL("../../../../target/debug/graphgames", import.meta.url));
const candidates = PATH.split(delimiter).flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));
const executablePath = CHROMIUM ?? candidates.find(existsSync);
assert(executablePath || !CI, "Chromium is not installed");

const servers = [];
let shared = null;

export async function serve(...args) {
  const server = spawn(binary, ["play", ...args, "--port", "0", "--no-open", "--json", "--quiet", "--threads", "1", "--memory", "256M"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  servers.push(server);
  const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit").then(() => assert.fail("the server ended"))]);
  return JSON.parse(line).address;
}

after(async () => {
  for (const server of servers) server.kill();
  await shared?.browser.close();
});

export const settled = (page) => page.waitForSelector("body[data-activity=idle]");

export async function shoot(page, name, options = {}) {
  if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), ...options });
}

// A test on a new page at `hash`. It fails on any script error, and on any request that leaves the server.
export function pageTest(name, hash, body, settings = {}) {
  test(name, { skip: !executablePath && "Chromium is not installed" }, async () => {
    const args = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
    shared ??= { address: await serve(), browser: await chromium.launch({ executablePath, args }) };
    const page = await shared.browser.newPage({ viewport: { width: 1280, height: 760 }, ...settings });
    const faults = [];
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    page.on("request", (request) => new URL(request.url()).hostname !== "127.0.0.1" && faults.push(request.url()));
    try {
      await page.goto(shared.address + hash);
      await page.waitForSelector("body[data-activity]");
      await body(page);
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  });
}
