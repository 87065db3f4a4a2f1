import { useState } from "preact/hooks";
import type { StreamInfo } from "../../engine/api.ts";
import { job, setOptions } from "../../state/job.ts";
import { t } from "../../state/settings.ts";
import { Button, Field, Select } from "../../ui/controls.tsx";

/** The order in which several streams' records arrive: first as the user deals them, then by a rule. */
function Interleaving({ streams }: { streams: StreamInfo[] }) {
  const { interleave = "", order = [] } = job.value.options ?? {};
  return (
    <>
      <Select
        label={t("Records of several streams arrive", "多个流的记录到达顺序")}
        value={interleave}
        onChange={(value) => setOptions({ interleave: value || undefined })}
        options={[
          ["", t("In the usual order", "默认顺序")],
          ["alternate", t("In turns", "轮流")],
          ["sequence", t("One stream after the other", "一个流接一个流")],
          ["time", t("By timestamp", "按时间戳")],
        ]}
      />
      <div class="field" role="group" aria-label={t("But first take", "但先依次取")}>
        <span>
          {t("But first take", "但先依次取")} <span class="mono">{order.join(", ")}</span>
        </span>
        <div class="row">
          {streams.map(({ name }) => (
            <Button key={name} icon="add" onClick={() => setOptions({ order: [...order, name] })}>
              {name}
            </Button>
          ))}
          {order.length > 0 && (
            <Button look="quiet" onClick={() => setOptions({ order: undefined })}>
              {t("Clear", "清除")}
            </Button>
          )}
        </div>
      </div>
    </>
  );
}

interface TimeZoneProps {
  option: "timeZone" | "jvmTimeZone";
  label: string;
  fallback: string;
}

function TimeZone({ option, label, fallback }: TimeZoneProps) {
  const zone = job.value.options?.[option] ?? "";
  // The hundreds of suggestions are made only for someone who may want them.
  const [known, setKnown] = useState<string[]>([]);
  return (
    <Field label={label}>
      <input
        type="text"
        list={`${option}-names`}
        key={zone}
        defaultValue={zone}
        placeholder={fallback}
        onFocus={() => setKnown(Intl.supportedValuesOf("timeZone"))}
        onChange={(event) => setOptions({ [option]: event.currentTarget.value.trim() || undefined })}
      />
      <datalist id={`${option}-names`}>
        {known.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </Field>
  );
}

export function Switches({ streams }: { streams: StreamInfo[] }) {
  const { staysOpen, watermarkAtEnd, timeZone, jvmTimeZone } = job.value.options ?? {};
  const changed = [
    staysOpen && t("stays open", "不结束"),
    watermarkAtEnd && t("one watermark", "仅一个水位线"),
    timeZone,
    jvmTimeZone && `JVM ${jvmTimeZone}`,
  ]
    .filter(Boolean)
    .join(", ");
  return (
    <details class="fold">
      <summary>
        {t("Switches", "开关")} <span class="soft">{changed}</span>
      </summary>
      <div class="stack">
        <Select
          label={t("After the last record, the stream", "最后一条记录之后，流")}
          value={staysOpen ? "open" : "ends"}
          onChange={(value) => setOptions({ staysOpen: value === "open" || undefined })}
          options={[
            ["ends", t("Ends: a final watermark", "结束：发送最终水位线")],
            ["open", t("Stays open, like Kafka", "保持打开，如同 Kafka")],
          ]}
        />
        <Select
          label={t("A watermark comes", "水位线发送时机")}
          value={watermarkAtEnd ? "end" : "each"}
          onChange={(value) => setOptions({ watermarkAtEnd: value === "end" || undefined })}
          options={[
            ["each", t("After every record", "每条记录之后")],
            ["end", t("Only at the end", "仅在最后")],
          ]}
        />
        <TimeZone option="timeZone" label={t("Time zone", "时区")} fallback={jvmTimeZone ?? "UTC"} />
        <TimeZone option="jvmTimeZone" label={t("The JVM's own zone", "JVM 自身的时区")} fallback="UTC" />
        {streams.length > 1 && <Interleaving streams={streams} />}
      </div>
    </details>
  );
}
