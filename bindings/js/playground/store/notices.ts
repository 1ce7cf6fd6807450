// What the page has to say about something that happened.
import { Cell } from "./cell.js";

export interface Notice {
  /** A notice replaces the last one on its topic. */
  topic: string;
  text: string;
  severity: "note" | "warning" | "error";
  action?: { label: string; run: () => void };
}

export const notices = new Cell<readonly Notice[]>([]);

// Only a note with nothing to act on goes by itself.
const readingTime = 6000;

export function dismiss(topic: string): void {
  if (notices.value.some((notice) => notice.topic === topic)) {
    notices.value = notices.value.filter((notice) => notice.topic !== topic);
  }
}

export function notify(notice: Notice): void {
  notices.value = [...notices.value.filter(({ topic }) => topic !== notice.topic), notice];
  if (notice.severity === "note" && !notice.action) {
    setTimeout(() => notices.value.includes(notice) && dismiss(notice.topic), readingTime);
  }
}

export const causeOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
