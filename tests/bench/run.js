// Times each feature through each interface. Linux only; the last part needs wrk. Name parts to run only those.

import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { browser, CEDAR, cli, device, folder, pair, root, serve, walter } from "../e2e/harness.js";
import { busyCalendar, dice, lateFamily } from "./households.js";
import { client, finish, MCP, median, ms, peakMegabytes, repeat, rpc, run, spread, table } from "./measure.js";

const MONDAY = ["--clock", "2027-01-04T07:00:00Z"];

async function timed(job) {
  const began = performance.now();
  await job();
  return performance.now() - began;
}

async function start(args, member) {
  const server = await serve(run, args);
  const token = server.token(member, "person");
  return { ...server, ...client(server.url, token), env: { THRESHOLD_URL: server.url, THRESHOLD_TOKEN: token } };
}

function file(name, contents) {
  const path = join(folder(run), name);
  writeFileSync(path, contents);
  return path;
}

/** Plays the same calls over MCP and through the command line. A step gives a tool and its arguments. */
async function bothWays(server, reads, steps) {
  const times = new Map();
  const ways = [
    [100, (name, given) => (reads.includes(name) ? server.read : server.change)(name, given)],
    [
      15,
      async (name, given) => {
        const began = performance.now();
        return { ...JSON.parse(cli(["call", name, JSON.stringify(given)], server.env)), ms: performance.now() - began };
      },
    ],
  ];
  for (const [way, [rounds, call]] of ways.entries()) {
    await server.read("get_household");
    for (let round = 0; round < rounds; round += 1) {
      let last;
      for (const step of steps) {
        const [name, given = {}] = step(`${way}-${round}`, last);
        last = await call(name, given);
        if (!times.has(name)) times.set(name, [[], []]);
        times.get(name)[way].push(last.ms);
      }
    }
  }
  return [...times].map(([name, [mcp, command]]) => [`\`${name}\``, ...spread(mcp), ms(median(command))]);
}

const undo = (_, last) => ["undo_action", { receiptId: last.receipt.id }];
const call = (name, given) => () => [name, given];

const parts = {
  async tools() {
    const cedar = await bothWays(
      await start(CEDAR, "alex"),
      ["get_household", "get_routine"],
      [
        call("plan_departure", { departAt: "08:30" }),
        call("get_household"),
        call("get_routine", { availableMinutes: 20 }),
        ...[
          call("update_constraint", { key: "elevator", value: false, source: "Sam" }),
          call("complete_task", { taskId: "books", confirmedBy: "alex" }),
          call("handoff_tasks", { from: "sam", to: "alex" }),
          call("set_departure_cue", { mode: "warm" }),
          call("update_task", { taskId: "shoes", remainingMinutes: 9 }),
          call("create_routine", { label: "Tea", tasks: [{ title: "Brew", who: ["jo"], minutes: 3 }] }),
        ].flatMap((step) => [step, undo]),
      ],
    );
    const move = { event: "soccer", date: "2027-01-16", start: "16:30" };
    const oak = await bothWays(
      await start(["--demo", "soccer"], "alex"),
      ["get_agenda", "analyze_schedule_ripple"],
      [
        call("get_agenda"),
        call("analyze_schedule_ripple", move),
        (_, last) => ["propose_household_plan", { actions: last.repairs[0].actions }],
        (round) => ["capture_household_tasks", { source: "a letter", text: `Sign form ${round}` }],
      ],
    );
    const flat = await bothWays(
      await start((await walter(run)).at("09:00"), "mina"),
      ["get_checkin_status", "get_day_summary"],
      [call("record_checkin", { answer: "ok" }), call("get_checkin_status"), call("get_day_summary")],
    );
    const wish = { kinds: ["cover", "transport", "bed"], from: "2027-01-07T05:30", until: "2027-01-09T17:00" };
    const rowan = await bothWays(
      await start(["--demo", "respite"], "miriam"),
      ["explain_gap", "get_care_plan"],
      [
        call("search_care", { ...wish, area: "LS6", needs: ["wheelchair", "hoist"], person: "Edith" }),
        call("check_plan", { offers: ["SIT-1", "VAN-1", "BED-1"] }),
        call("explain_gap"),
        (_, last) => ["check_plan", { offers: last.combinations[0].offers }],
        call("place_plan_holds"),
        call("get_care_plan"),
        call("release_holds"),
      ],
    );
    table(["Tool", "MCP, median ms", "MCP, worst ms", "CLI, median ms"], [...cedar, ...oak, ...flat, ...rowan]);
  },

  async replanning() {
    const rows = [];
    for (const [children, seeds] of [
      [3, 40],
      [30, 3],
    ]) {
      const [times, plans] = [[], []];
      for (let seed = 1; seed <= seeds; seed += 1) {
        const server = await start(
          ["--household", file("family.toml", lateFamily(seed * 7919, children)), ...MONDAY],
          "adult0",
        );
        const roll = dice(seed);
        let { plan } = await server.read("get_household");
        for (let change = 0; change < 5; change += 1) {
          const task = plan.tasks[roll(0, plan.tasks.length - 1)];
          const result = await server.change("update_task", {
            taskId: task.id,
            remainingMinutes: task.remainingMinutes + roll(1, 4),
          });
          plan = result.plan;
          if (plan.slackMinutes >= 0) continue;
          times.push(result.ms);
          plans.push(plan);
        }
        await finish();
      }
      const share = (test) => `${plans.filter(test).length} of ${plans.length}`;
      rows.push([
        `${plans[0].tasks.length} tasks`,
        ...spread(times),
        share((plan) => plan.provedBest),
        share((plan) => plan.remedies.length),
      ]);
    }
    table(["A late morning, with remedies", "Median ms", "Worst ms", "Proved best", "With a remedy"], rows);
  },

  async pages() {
    const server = await start(["--demo", "family"], "priya");
    const rows = [];
    for (const path of ["/today", "/wall", "/people/leo", "/week", "/history", "/settings/routines/school"]) {
      rows.push([`\`${path}\``, ...spread(await repeat(100, async () => (await server.send(path)).ms))]);
    }
    const launched = await browser(run);
    const phone = await device(run, launched, server.link, { serviceWorkers: "block" });
    const wall = await pair(run, launched, phone, "Everyone's: a wall tablet");
    await phone.goto(server.url);
    const bytes = await phone.evaluate(() =>
      performance.getEntries().reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0),
    );
    const ticks = await repeat(8, async (done) => {
      const tick = phone.locator(".task.ready .tick:enabled").first();
      await tick.click({ trial: true });
      const time = await timed(() =>
        Promise.all([
          tick.dispatchEvent("click"),
          wall.waitForFunction((text) => document.body.textContent.includes(text), `${done + 1} of 26 done`),
        ]),
      );
      await phone.getByText(`${done + 1} of 26 done`).waitFor();
      return time;
    });
    table(
      ["Family of five", "Median ms", "Worst ms"],
      [...rows, ["A tick, until another browser shows it", ...spread(ticks)]],
    );
    console.log(`\nToday weighs ${(bytes / 1000).toFixed(0)} kB with its styles and scripts, uncompressed.`);
  },

  async agenda() {
    const rows = [];
    for (const count of [10000, 100000]) {
      const server = await start(["--demo", "soccer"], "alex");
      const body = new FormData();
      for (const [name, value] of [
        ["label", "Work"],
        ["who", "sam"],
        ["file", new Blob([busyCalendar(count, ["Maple Street Dental", "Riverside Field"])])],
      ])
        body.set(name, value);
      const imported = await timed(async () => {
        const response = await fetch(`${server.url}/calendars/import`, {
          method: "POST",
          body,
          headers: { authorization: `Bearer ${server.env.THRESHOLD_TOKEN}` },
        });
        if (!response.ok) throw new Error(await response.text());
      });
      const [event] = (await server.read("get_agenda")).commitments.filter(({ title }) => title === "Soccer practice");
      const ripples = await repeat(
        49,
        async (at) =>
          (
            await server.read("analyze_schedule_ripple", {
              event: event.id,
              date: `2027-01-${12 + (at % 7)}`,
              start: `${10 + Math.floor(at / 7)}:30`,
            })
          ).ms,
      );
      const week = await repeat(20, async () => (await server.send("/week")).ms);
      rows.push([count, ms(imported), ...spread(ripples), ms(median(week))]);
    }
    table(["Events in ten years", "Import ms", "Ripple, median ms", "Ripple, worst ms", "Week page ms"], rows);
  },

  async starting() {
    const fresh = await repeat(10, () => timed(() => serve(run, CEDAR)));
    let server = await serve(run, CEDAR);
    const again = await repeat(10, async () => {
      await server.stop();
      return timed(async () => {
        server = await server.startAgain();
      });
    });
    await fetch(`${server.url}/healthz`);
    table(
      ["Start-up", "Median ms", "Worst ms"],
      [
        ["A new folder", ...spread(fresh)],
        ["A restart", ...spread(again)],
      ],
    );
    console.log(`\nAn idle server peaks at ${peakMegabytes(server.pid)} MB.`);
  },

  async peer() {
    const server = await start(CEDAR, "alex");
    await server.change("plan_departure", { departAt: "08:30" });
    const { result } = await server.read("get_household");
    const peer = fork(join(root, "tests/bench/peer.js"), [file("result.json", JSON.stringify(result))]);
    run.after(() => peer.kill());
    const [port] = await once(peer, "message");
    const headers = Object.entries({ ...MCP, authorization: `Bearer ${server.env.THRESHOLD_TOKEN}` }).flatMap(
      ([name, value]) => ["-H", `${name}: ${value}`],
    );
    const script = file("post.lua", `wrk.method = "POST"\nwrk.body = [[${rpc("get_household", {})}]]`);
    const rows = [
      ["Threshold", server.url, server.pid],
      ["TypeScript SDK, fixed result", `http://127.0.0.1:${port}`, peer.pid],
    ].map(([name, url, pid]) => {
      const [, report] = ["3s", "10s"].map((time) =>
        execFileSync("wrk", ["-t1", "-c16", `-d${time}`, "-s", script, ...headers, `${url}/mcp`], { encoding: "utf8" }),
      );
      if (report.includes("Non-2xx")) throw new Error(report);
      return [name, report.match(/Requests\/sec:\s*(\d+)/)[1], peakMegabytes(pid)];
    });
    table(["`get_household`", "Requests a second", "Peak MB"], rows);
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts))
  await parts[name]().finally(finish);
process.exit();
