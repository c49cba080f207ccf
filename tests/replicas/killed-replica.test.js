import { expect, test } from "vitest";
import { Modern, Session } from "./support/callers.js";
import { describeCluster, ROTATIONS } from "./support/cluster.js";

const ada = new Modern();
const limits = { taskLeaseMs: 3000, keepAliveMs: 250 };

describeCluster("a replica is killed", { limits }, (cluster) => {
  test.for(ROTATIONS)("%s: its tasks and streams fail with the reason, on %s and %s", async (runtimes) => {
    const [victim, b, c] = runtimes.map((runtime) => cluster[runtime]);
    const [polled, followed, survivor] = [
      await ada.startJob(victim),
      await ada.startJob(victim),
      await ada.startJob(b),
    ];
    const listener = await ada.listen(c, { taskIds: [followed.taskId] });
    expect((await listener.message()).params.status).toBe("working");
    const finish = await ada.beginConfirmation(victim, "7");
    const session = await Session.at(victim);
    const [resumedAfter, resumedBefore] = [await session.breakStream(victim), await session.breakStream(victim)];
    const resumed = await session.get(b, resumedBefore.lastEventId);
    expect((await resumed.message()).params.progress).toBe(2);
    // This write follows those of the streams, so they are stored too.
    await session.result(victim, "logging/setLevel", { level: "info" });

    await victim.stop("SIGKILL");

    const lostCall = ({ id }) => ({
      id,
      error: { code: -32603, message: expect.stringMatching(/replica .* stopped/) },
    });
    expect((await resumed.whole()).json).toMatchObject(lostCall(resumedBefore));
    expect((await (await session.get(c, resumedAfter.lastEventId)).whole()).json).toMatchObject(lostCall(resumedAfter));
    expect(await finish(b)).toBe("Removed 7");
    expect(await session.call(c, "where")).toBe(c.runtime);

    const lostTask = {
      status: "failed",
      error: { code: -32603, message: expect.stringMatching(/replica .* stopped/) },
    };
    expect((await listener.message()).params).toMatchObject(lostTask);
    expect(await ada.taskIn("failed", b, polled.taskId)).toMatchObject(lostTask);
    expect((await ada.result(c, "tasks/get", { taskId: survivor.taskId })).status).toBe("working");
    await ada.call(b, "release", { id: survivor.id });
    await ada.taskIn("completed", c, survivor.taskId);

    await cluster.revive(victim.runtime);
    expect(await ada.result(cluster[victim.runtime], "tasks/get", { taskId: polled.taskId })).toMatchObject(lostTask);
  });
});
