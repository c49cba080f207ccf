import { featureSuite } from "./feature-suite.js";
import { running, WITH_TASKS } from "./steps.js";

/** A task's times differ from run to run, so its replies are not compared. */
export const taskSuite = (options, suite) =>
  featureSuite(options, { capabilities: WITH_TASKS, compared: false, ...suite });

/** A client's handle on one task. */
export class Task {
  static async start(client, steps, tool = "task") {
    return new Task(client, await client.result("tools/call", running(steps, tool)));
  }

  constructor(client, handle) {
    Object.assign(this, { client, handle, id: handle.taskId });
  }

  send(method, params) {
    return this.client.result(method, { taskId: this.id, ...params });
  }

  get = () => this.send("tasks/get");
  update = (inputResponses) => this.send("tasks/update", { inputResponses });
  listen = (id) => this.client.open("subscriptions/listen", { notifications: { taskIds: [this.id] } }, { id });

  /** Waits for a notification of the status, and resolves to what `tasks/get` then gives. */
  async becomes(status) {
    const stream = await this.listen();
    while ((await stream.message()).params.status !== status);
    stream.hangUp();
    return this.get();
  }
}
