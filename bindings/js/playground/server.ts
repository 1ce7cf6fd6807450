// Serves the playground to this machine alone. Nothing comes from anywhere else.
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const packageFolder = fileURLToPath(new URL("..", import.meta.resolve("orbital-camera")));
export const sampleFolder = join(packageFolder, "../../examples/shots");

const folders = new Map([
  ["", "build/page"],
  ["draco", "build/page/draco"],
  ["orbital", "dist"],
  ["examples", "examples"],
  ["three", "node_modules/three/build"],
  ["three-controls", "node_modules/three/examples/jsm/controls"],
  ["tests", "test/browser"],
]);
const types = new Map([
  [".html", "text/html; charset=utf-8"],
  [".css", "text/css; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".json", "application/json"],
  [".wasm", "application/wasm"],
  [".txt", "text/plain; charset=utf-8"],
]);

/** The text of each sample shot, by name. */
export function samples(): Record<string, string> {
  const files = readdirSync(sampleFolder).filter((file) => file.endsWith(".json"));
  const read = (file: string) => readFileSync(join(sampleFolder, file), "utf8");
  return Object.fromEntries(files.map((file) => [file.slice(0, -".json".length), read(file)]));
}

function content(path: string): Buffer | null {
  const [, route = "", file] = /^(?:\/(.+))?\/([\w-][\w.-]*)$/.exec(path) ?? [];
  const folder = folders.get(route);
  try {
    return folder && file ? readFileSync(join(packageFolder, folder, file)) : null;
  } catch {
    return null;
  }
}

/** Port 0 means any that is free. */
export async function serve(port: number): Promise<{ server: Server; url: string }> {
  const server = createServer((request, response) => {
    const path = (request.url ?? "/").replace(/\?.*/, "").replace(/^\/$/, "/index.html");
    const type = types.get(extname(path));
    const body = type ? content(path) : null;
    response.writeHead(body === null ? 404 : 200, {
      "content-type": body === null ? "text/plain" : type,
      "cache-control": "no-store",
    });
    response.end(body ?? "Not found\n");
  });
  await new Promise<void>((listening, failed) => {
    server.once("error", failed).listen(port, "127.0.0.1", listening);
  });
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}
