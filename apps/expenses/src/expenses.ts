import { type AuthInfo, createModule, ToolError } from "@tripod-mcp/node";
import * as z from "zod";
import { sql } from "./database.ts";
import type { Plan } from "./plans.ts";

const DAY_MS = 86_400_000;
const DAILY_SUBMISSIONS: Record<Plan, number> = { free: 10, business: 1000 };
const PAGE_SIZE = 50;

const Id = z.int32().positive();
const Submission = z.object({
  description: z.string().regex(/^\P{Cc}{1,200}$/u, "expected one line of up to 200 characters"),
  category: z.enum(["travel", "meals", "equipment", "other"]),
  cents: z.int32().positive().describe("The amount, in US cents"),
});
const Expense = Submission.extend({ id: Id, submitter: z.string(), approver: z.string().nullable() });
type Expense = z.infer<typeof Expense>;

/** These modules need a server that gives each request a plan, a signed-in caller and a tenant. */
const createTenantModule = createModule<{ plan: Plan }, AuthInfo, unknown, string>;

export const expenses = createTenantModule();

expenses.tool(
  "submit_expense",
  {
    description: "Ask to be repaid for something that you paid for",
    input: Submission,
    output: z.object({ id: Id }),
    annotations: { destructiveHint: false },
    quota: { calls: (ctx) => DAILY_SUBMISSIONS[ctx.context.plan], perMs: DAY_MS, key: (ctx) => ctx.tenant },
  },
  async (submission, { auth, tenant }) => {
    const row = { ...submission, tenant, submitter: auth.subject };
    const [created] = await sql<[{ id: number }]>`insert into expenses ${sql(row)} returning id`;
    return created;
  },
);

expenses.tool(
  "list_expenses",
  {
    description: `List your company's expenses, newest first, ${PAGE_SIZE} at a time`,
    input: z.object({ before: Id.optional().describe("For the next page, the last id of this one") }),
    output: z.object({ expenses: z.array(Expense) }),
    annotations: { readOnlyHint: true },
  },
  async ({ before }, { tenant }) => ({
    expenses: await sql<Expense[]>`
      select * from expenses where tenant = ${tenant} ${before ? sql`and id < ${before}` : sql``}
      order by id desc limit ${PAGE_SIZE}`,
  }),
);

expenses.tool(
  "spending_report",
  {
    description: "Total your company's approved expenses by category",
    output: z.object({ totals: z.array(z.object({ category: z.string(), cents: z.int() })) }),
    annotations: { readOnlyHint: true },
    visible: (ctx) => ctx.context.plan === "business",
  },
  async (_args, { tenant }) => ({
    totals: await sql<{ category: string; cents: number }[]>`
      select category, sum(cents)::float8 as cents from expenses
      where tenant = ${tenant} and approver is not null group by category order by category`,
  }),
);

// The transaction is rolled back at the question, so no row stays locked while the user decides. The answer runs the
// handler again in a new transaction, on whichever replica it reaches, and so every check is made again.
const approvals = createTenantModule({ scopes: ["expenses:approve"] }).around((_ctx, run) =>
  sql.begin((transaction) => run({ transaction })),
);
expenses.include(approvals);

approvals.tool(
  "approve_expense",
  { description: "Approve a colleague's expense, and pay it", input: z.object({ id: Id }) },
  async ({ id }, { auth, tenant, locals: { transaction }, confirm }) => {
    const [expense] = await transaction<Expense[]>`
      select * from expenses where tenant = ${tenant} and id = ${id} for update`;
    if (!expense) throw new ToolError(`There is no expense ${id}`);
    const { submitter, approver, description, cents } = expense;
    if (approver !== null) throw new ToolError(`Expense ${id} was already approved by ${approver}`);
    if (submitter === auth.subject) throw new ToolError("Somebody else must approve your own expense");

    const payment = `$${(cents / 100).toFixed(2)} to ${submitter}`;
    if (!(await confirm(`Pay ${payment} for ${JSON.stringify(description)}?`))) return "Nothing was paid";
    await transaction`update expenses set approver = ${auth.subject} where id = ${id}`;
    await transaction`insert into payouts (expense_id, payee, cents) values (${id}, ${submitter}, ${cents})`;
    return `Paid ${payment}`;
  },
);
