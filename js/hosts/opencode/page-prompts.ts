// Each URL that a rendered page requests is held to the host's rules, but the user is prompted only
// once for an origin in a call. Neither host can be asked for its rules' answer without a prompt,
// so each has its own way here to tell a URL that would only bring the same prompt again.

import type { Permission } from "../../generated/Permission.js";

type Ask = (permission: Permission) => Promise<void>;

/** A rule of OpenCode 1.x. The last one that matches decides. */
interface Rule {
  permission: string;
  pattern: string;
  action: string;
}

/** The parts of the client of OpenCode 1.x that give its rules. */
export interface RulesClient {
  app?: { agents?(): Promise<{ data?: { name: string; permission: Rule[] }[] }> };
  session?: {
    get?(request: { path: { id: string } }): Promise<{ data?: { permission?: Rule[] } }>;
  };
}

/** What OpenCode 2.x passes to the hook that may change its rules' answer. */
export interface Evaluation {
  sessionID: string;
  action: string;
  source?: { id?: string };
  effect: string;
}

function urlsOf(permission: Permission): string[] {
  if (permission.tool === "page_request") return [permission.url];
  return permission.tool === "webfetch" ? permission.urls : [];
}

function originOf(url: string): string {
  return new URL(url).origin;
}

/** For one call on 1.x. Where the rules cannot be read, every URL is asked for. */
export function promptingOnce(
  ask: Ask,
  client: RulesClient | undefined,
  call: { agent?: string; sessionID?: string },
): Ask {
  const granted: string[] = [];
  let rules: Promise<Rule[] | undefined> | undefined;
  const wouldRepeatPrompt = async (url: string): Promise<boolean> => {
    const known = await (rules ??= rulesOf(client, call).catch(() => undefined));
    const prompts = (other: string): boolean =>
      known !== undefined && actionOf(known, other) === "ask";
    return (
      prompts(url) && granted.some((other) => originOf(other) === originOf(url) && prompts(other))
    );
  };
  return async (permission): Promise<void> => {
    if (permission.tool === "page_request" && (await wouldRepeatPrompt(permission.url))) return;
    await ask(permission);
    granted.push(...urlsOf(permission));
  };
}

async function rulesOf(
  client: RulesClient | undefined,
  { agent, sessionID = "" }: { agent?: string; sessionID?: string },
): Promise<Rule[] | undefined> {
  const [agents, session] = await Promise.all([
    client?.app?.agents?.(),
    client?.session?.get?.({ path: { id: sessionID } }),
  ]);
  const ofAgent = agents?.data?.find(({ name }) => name === agent)?.permission;
  return ofAgent && session?.data && [...ofAgent, ...(session.data.permission ?? [])];
}

function actionOf(rules: Rule[], url: string): string {
  const applies = (rule: Rule): boolean =>
    matches("webfetch", rule.permission) && matches(url, rule.pattern);
  return rules.findLast(applies)?.action ?? "ask";
}

/** As in the host, `*` stands for any text and `?` for any character. */
function matches(text: string, pattern: string): boolean {
  const literal = pattern.replaceAll("\\", "/").replace(/[.+^${}()|[\]]/g, "\\$&");
  const source = literal.replaceAll("*", ".*").replaceAll("?", ".");
  return new RegExp(`^${source}$`, process.platform === "win32" ? "si" : "s").test(text);
}

/** For all calls on 2.x, whose hook runs after the rules and never sees a URL that they deny. */
export class PromptFilter {
  /** The ask that each call is waiting for. A call has one at a time. */
  readonly #asks = new Map<string, { isApproved: boolean; hasPrompted: boolean }>();

  /** The hook for the host's `evaluate` event. */
  readonly evaluate = (event: Evaluation): void => {
    const ask = this.#asks.get(`${event.sessionID} ${event.source?.id}`);
    if (!ask || event.action !== "webfetch" || event.effect !== "ask") return;
    if (ask.isApproved) event.effect = "allow";
    else ask.hasPrompted = true;
  };

  promptingOnce(ask: Ask, call: { sessionID: string; id: string }): Ask {
    const [key, approved] = [`${call.sessionID} ${call.id}`, new Set<string>()];
    return async (permission): Promise<void> => {
      const isApproved =
        permission.tool === "page_request" && approved.has(originOf(permission.url));
      const state = { isApproved, hasPrompted: false };
      this.#asks.set(key, state);
      await ask(permission).finally(() => this.#asks.delete(key));
      if (state.hasPrompted) for (const url of urlsOf(permission)) approved.add(originOf(url));
    };
  }
}
