// What the rows on show rest on, that neither the program nor its data states.
import type { Assumption } from "../../engine/api.ts";
import { latest, shown } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { pointsAt } from "../../state/view.ts";
import { Prose } from "../../ui/controls.tsx";

/** The engine lists first what is most likely to mislead. The rest wait behind one line. */
const alwaysShown = 2;

function List({ items }: { items: readonly Assumption[] }) {
  return (
    <ul>
      {items.map(({ message, range }) => (
        <li key={message} {...(range && pointsAt(range))}>
          <Prose text={message} />
        </li>
      ))}
    </ul>
  );
}

export function Assumptions() {
  const all = (shown.value ?? latest.value)?.answer.assumptions ?? [];
  if (all.length === 0) return null;
  const first = all.length > alwaysShown + 1 ? all.slice(0, alwaysShown) : all;
  const rest = all.slice(first.length);
  return (
    <section class="assumptions soft small" aria-labelledby="assumed-title">
      <h3 id="assumed-title">{t("Assumed", "假定")}</h3>
      <div>
        <List items={first} />
        {rest.length > 0 && (
          <details>
            <summary>{t(`${rest.length} more`, `另有 ${rest.length} 条`)}</summary>
            <List items={rest} />
          </details>
        )}
      </div>
    </section>
  );
}
