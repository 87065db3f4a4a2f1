import { hangingIndent } from "../../editor/hangingIndent.ts";
import { TextEditor } from "../../editor/TextEditor.tsx";
import type { StreamInfo } from "../../engine/api.ts";
import { removeSample, type Sample } from "../../state/job.ts";
import { latest, outdated } from "../../state/run.ts";
import { loadSample, typeSample } from "../../state/samples.ts";
import { t } from "../../state/settings.ts";
import { pointsAt, readOnly } from "../../state/view.ts";
import { Badge, IconButton } from "../../ui/controls.tsx";
import { FilePicker, useDropTarget } from "../../ui/files.tsx";
import { ReadingDetails, ReadingProblems } from "./Reading.tsx";

/** Longer records scroll sideways: wrapped, one of them would fill the box. */
const maxWrappedLength = 64;

function Origin({ info, given }: { info?: StreamInfo; given: boolean }) {
  if (!info)
    return latest.value && !outdated.value ? <Badge tone="warning">{t("not in the program", "程序中没有")}</Badge> : null;
  if (given) return null;
  return info.origin === "inline" ? (
    <Badge tone="plain">{t("from the code", "来自代码")}</Badge>
  ) : (
    <Badge tone="warning">{t("made up", "自动生成")}</Badge>
  );
}

interface Props {
  name: string;
  /** What the engine knows of the stream. */
  info?: StreamInfo;
  /** What the user gave. */
  sample?: Sample;
  /** Whether `info` tells of other data than `sample`. */
  unread: boolean;
}

/** One stream's sample data. */
export function StreamBox({ name, info, sample, unread }: Props) {
  // Made-up rows are a table of values, and stay one when they are edited.
  const read = info?.reading?.tableFormat ? { as: "values" } : undefined;
  const current: Sample = sample ?? { name, text: info?.text?.replace(/\n$/, "") ?? "", read };
  const drop = useDropTarget((file) => void loadSample(current, file));
  const wide = current.text.split("\n", 5).some((line) => line.length > maxWrappedLength);
  return (
    <article
      class="stream-box"
      data-wide={wide || undefined}
      aria-label={t(`Stream ${name}`, `流 ${name}`)}
      {...(readOnly.value ? {} : drop)}
    >
      <div class="stream-head" {...(info && pointsAt(info.range))}>
        <h3 class="mono">{name}</h3>
        <Origin info={info} given={sample !== undefined} />
        {!readOnly.value && (
          <span class="push actions">
            {sample && (
              <IconButton
                icon="trash"
                label={t(`Discard the data of ${name}`, `丢弃 ${name} 的数据`)}
                onClick={() => removeSample(name)}
              />
            )}
            <FilePicker
              icon="upload"
              label={t(`Pick a file for ${name}`, `为 ${name} 选择文件`)}
              onPick={(file) => void loadSample(current, file)}
            />
          </span>
        )}
        <p class="stream-type mono" title={info?.type}>
          {info?.type || "\u00a0"}
        </p>
      </div>
      {current.file ? (
        <p class="stream-file">
          <b>{current.file.name}</b> <span class="soft">{(current.file.size / 1e6).toFixed(1)} MB</span>
        </p>
      ) : (
        <TextEditor
          text={current.text}
          label={t(`Data of ${name}`, `${name} 的数据`)}
          onChange={(text) => typeSample(current, text)}
          extensions={() => hangingIndent}
          hint={t("CSV, JSON or lines of text", "CSV、JSON 或文本行")}
        />
      )}
      {info && unread && <p class="reading soft small">{t("Not read yet", "尚未读取")}</p>}
      {/* Hidden and not removed, so that the settings stay unfolded while a change of theirs is being run. */}
      <div hidden={unread}>
        {info && <ReadingProblems info={info} sample={current} />}
        {info && <ReadingDetails info={info} sample={current} />}
      </div>
    </article>
  );
}
