// Fixtures that all browser tests share: the browser, the binary, and games played through it.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { launchFirefox } from "./firefox.js";

export const REPOSITORY_ROOT = resolve(import.meta.dirname, "../..");
const BINARY_PATH = resolve(REPOSITORY_ROOT, process.env.TURNSEAL ?? "target/debug/turnseal");
const TEMPORARY_DIRECTORY = mkdtempSync(join(tmpdir(), "turnseal-browser-"));
/** `npm run test:firefox` sets this, and runs the tests of the checker page. */
export const IS_FIREFOX = process.env.TEST_BROWSER === "firefox";
let browserPromise;

after(async () => {
  await (await browserPromise)?.close();
  rmSync(TEMPORARY_DIRECTORY, { recursive: true });
});

/** Returns the path in the environment variable of `programName`, or else searches `PATH`. */
function findProgram(programName) {
  const variableName = programName.toUpperCase();
  const directories = process.env.PATH.split(delimiter);
  const path =
    process.env[variableName] ??
    directories.map((directory) => join(directory, programName)).find(existsSync);
  if (!path) throw new Error(`Install ${programName}, or set ${variableName} to its path.`);
  return path;
}

const launchBrowser = () =>
  IS_FIREFOX
    ? launchFirefox(findProgram("geckodriver"), findProgram("firefox"), TEMPORARY_DIRECTORY)
    : chromium.launch({
        executablePath: findProgram("chromium"),
        args: ["--disable-gpu", "--disable-quic"],
      });

/** Opens `path` in a new tab. `page.unexpectedEvents` collects errors and other requests. */
export async function openPage(path, { initScript, ...options } = {}) {
  const [browser, url] = [await (browserPromise ??= launchBrowser()), pathToFileURL(path).href];
  if (IS_FIREFOX) return browser.openPage(url);
  const page = await browser.newPage(options);
  page.unexpectedEvents = [];
  page.on("pageerror", (error) => page.unexpectedEvents.push(error.message));
  page.on(
    "console",
    (message) => message.type() === "error" && page.unexpectedEvents.push(message.text()),
  );
  page.on(
    "request",
    (request) => request.url().split("#")[0] !== url && page.unexpectedEvents.push(request.url()),
  );
  if (initScript) await page.addInitScript(initScript);
  await page.goto(url);
  return page;
}

/** A temporary directory with one game file and one store for each participant. */
export class GameFixture {
  directory = mkdtempSync(join(TEMPORARY_DIRECTORY, "table-"));
  gamePath = join(this.directory, "game.turnseal");
  /** The concatenated output of `runCommand`, which simulates a forum thread. */
  transcript = "";

  /** Runs the binary in `directory` and returns its stdout. Throws on a non-zero exit status. */
  runBinary(args, { storeName = "host", input = "" } = {}) {
    const env = { ...process.env, TURNSEAL_HOME: join(this.directory, storeName) };
    const options = { cwd: this.directory, env, input, encoding: "utf8", stdio: "pipe" };
    return execFileSync(BINARY_PATH, args, { ...options, maxBuffer: 2 ** 28 });
  }

  /** Runs `command`, such as `"ruling draw --why x"`, and appends its output to `transcript`. */
  runCommand(command, options) {
    const [name, ...commandArguments] = command.split(" ");
    const stdout = this.runBinary([name, this.gamePath, ...commandArguments], options);
    this.transcript += `${stdout}\n`;
    return stdout;
  }

  /** Applies `orders`, which is an object or a YAML string. */
  applyOrders(orders, storeName) {
    const formatOrders = () =>
      Object.entries(orders)
        .map(([key, value]) => `${key}: ${value}\n`)
        .join("");
    return this.runCommand("apply -", {
      storeName,
      input: typeof orders === "string" ? orders : formatOrders(),
    });
  }

  /** Returns the output of `show`, without appending it to `transcript`. */
  runShow(...flags) {
    return this.runBinary(["show", this.gamePath, ...flags]);
  }

  get text() {
    return readFileSync(this.gamePath, "utf8");
  }

  /** Returns the master secret that `key export` prints for the store `storeName`. */
  exportMasterSecret(storeName = "host") {
    return this.runBinary(["key", "export", this.gamePath], { storeName })
      .trim()
      .split(/\s+/)
      .at(-1);
  }

  /** Writes a file in `directory` and returns its path. */
  writeFile(name, content) {
    writeFileSync(join(this.directory, name), content);
    return join(this.directory, name);
  }
}

/** Creates a game by running `new` with `flags`. */
export function createGame(flags, storeName) {
  const fixture = new GameFixture();
  fixture.runCommand(`new ${flags}`, { storeName });
  return fixture;
}

/** Plays a complete practice game between simple bots. */
export function playBotGame(flags, seed = "hastings") {
  const fixture = new GameFixture();
  fixture.runBinary(["demo", ...flags.split(" "), "--seed", seed, "--out", "demo"]);
  fixture.gamePath = join(fixture.directory, "demo/demo.turnseal");
  fixture.transcript = fixture.runShow("--all");
  return fixture;
}
