// usage: node start.js [PORT]
import { serve } from "./server.js";

const usualPort = 8000;
const [given] = process.argv.slice(2);

try {
  const { url } = await (given === undefined
    ? serve(usualPort).catch(() => serve(0))
    : serve(Number(given)));
  console.log(`The playground: ${url}\nPress Ctrl-C to stop.`);
} catch (error) {
  console.error(`Cannot serve on port ${given}: ${(error as Error).message}`);
  process.exitCode = 1;
}
