// SMEMLAB=PROGRAM node bench/class.mjs [LESSON]: 100 students each check an answer every 30
// seconds, for a minute (docs/contributing/benchmarks.md). Every answer is new text, so each one is
// compiled. Every second one is right, and so takes all the tests. Then the same again, with an
// endless loop in the answers of ten of them.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { root, startServer } from "../tests/browser/common.mjs";

const lesson = process.argv[2] ?? "scan-races";
const [students, period, rounds] = [100, 30_000, 2];
const answers = ["exercise", "solution"].map((name) =>
  readFileSync(`${root}/kernels/${lesson}/${name}.cu`, "utf8"),
);
const server = await startServer(["--port", "0"]);

const endless = answers[1].replace("__syncthreads();", "for (volatile int i = 0; i == 0;) {}");

async function check(number, loops = false) {
  const answer = `${loops ? endless : answers[number % 2]}\n// ${Date.now()} ${number}\n`;
  const start = performance.now();
  const response = await fetch(`${server.link}check`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ lesson, answer }),
  });
  const judged = response.ok && (await response.json()).passed === (number % 2 === 1 && !loops);
  return judged ? (performance.now() - start) / 1000 : null;
}

const percentile = (times, share) =>
  times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1];

await check(0);
const alone = [];
for (let number = 0; number < 10; ++number) alone.push(await check(number));
const lone = alone.reduce((sum, time) => sum + time) / alone.length;

/** Prints and gives the 95th percentile of those whose answers end. */
async function holdClass(loopers) {
  let state = 1; // each student starts at a seeded moment of their own
  const requests = Array.from({ length: students }, (_, student) => {
    state = (state * 1664525 + 1013904223) % 2 ** 32;
    return Array.from({ length: rounds }, (_, round) =>
      sleep((state / 2 ** 32 + round) * period).then(() =>
        check(student + round, student < loopers),
      ),
    );
  });
  const times = (await Promise.all(requests.flat())).slice(loopers * rounds);
  const answered = times.filter((time) => time !== null);
  const slow = percentile(answered, 0.95);
  console.log(
    `${lesson}, ${loopers} with a loop: ${times.length - answered.length} of ${times.length} lost; alone ${lone.toFixed(2)} s, median ${percentile(answered, 0.5).toFixed(2)} s, 95th percentile ${slow.toFixed(2)} s, ratio ${(slow / lone).toFixed(1)}`,
  );
  return slow;
}

const usual = await holdClass(0);
const disturbed = await holdClass(10);
const loop = await check(0, true);
console.log(
  `the loops make it ${(disturbed / usual).toFixed(1)} times as long; one alone takes ${loop.toFixed(2)} s`,
);
await server.stop();
