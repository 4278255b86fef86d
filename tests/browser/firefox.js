// Drives Firefox through geckodriver (W3C WebDriver), since Playwright drives only its own build.
// A page has the methods of Playwright's that the checker's tests use.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** Makes Firefox's own background requests fail before they leave the machine. */
const OFFLINE_PREFERENCES = {
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

/** Returns the loopback address that `driverProcess` prints once it listens. */
async function readDriverAddress(driverProcess) {
  await once(driverProcess, "spawn");
  for await (const line of createInterface(driverProcess.stdout)) {
    const address = /Listening on (127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (address) return address;
  }
  throw new Error("geckodriver exited before it listened.");
}

/** Starts Firefox, with its files in `temporaryDirectory`. */
export async function launchFirefox(driverPath, binary, temporaryDirectory) {
  const driverProcess = spawn(driverPath, ["--port", "0", "--websocket-port", "0"], {
    env: { ...process.env, HOME: temporaryDirectory, TMPDIR: temporaryDirectory },
    stdio: ["ignore", "pipe", "ignore"],
  });
  let baseUrl = `http://${await readDriverAddress(driverProcess)}`;
  driverProcess.stdout.resume();

  async function sendCommand(path, parameters = {}, method = "POST") {
    const response = await fetch(baseUrl + path, {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(parameters),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.message}`);
    return value;
  }

  const alwaysMatch = {
    "timeouts": { implicit: 30_000, script: 120_000 },
    "moz:firefoxOptions": { binary, args: ["-headless"], prefs: OFFLINE_PREFERENCES },
  };
  try {
    baseUrl += `/session/${(await sendCommand("/session", { capabilities: { alwaysMatch } })).sessionId}`;
  } catch (error) {
    driverProcess.kill();
    throw error;
  }

  async function openPage(url) {
    const { handle } = await sendCommand("/window/new", { type: "tab" });
    const sendToPage = async (path, parameters) => {
      await sendCommand("/window", { handle });
      return sendCommand(path, parameters);
    };
    const sendToElement = async (selector, command, parameters) => {
      const element = await sendToPage("/element", { using: "css selector", value: selector });
      return sendCommand(`/element/${Object.values(element)[0]}/${command}`, parameters);
    };
    const evaluate = (pageFunction, argument = null) =>
      sendToPage("/execute/sync", {
        script: `return (${pageFunction})(arguments[0]);`,
        args: [argument],
      });
    await sendToPage("/url", { url });
    const unexpectedEvents = [];
    await evaluate(() => {
      window.pageErrors = [];
      window.addEventListener("error", ({ message }) => window.pageErrors.push(message));
      window.addEventListener("unhandledrejection", ({ reason }) =>
        window.pageErrors.push(`${reason}`),
      );
    });
    return {
      unexpectedEvents,
      async evaluate(pageFunction, argument) {
        const result = await evaluate(pageFunction, argument);
        unexpectedEvents.push(...(await evaluate(() => window.pageErrors.splice(0))));
        return result;
      },
      click: (selector) => sendToElement(selector, "click"),
      textContent: (selector) =>
        evaluate((query) => document.querySelector(query).textContent, selector),
      async fill(selector, text) {
        await sendToElement(selector, "clear");
        await sendToElement(selector, "value", { text });
      },
      setInputFiles(selector, { name, buffer }) {
        const path = join(mkdtempSync(join(temporaryDirectory, "upload-")), name);
        writeFileSync(path, buffer);
        return sendToElement(selector, "value", { text: path });
      },
    };
  }

  const close = () => sendCommand("", {}, "DELETE").finally(() => driverProcess.kill());
  return { openPage, close };
}
