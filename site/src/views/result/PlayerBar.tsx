import { beyondTrace, currentTick, played, playing, seek, speed, ticks, togglePlaying } from "../../state/player.ts";
import { shown } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { IconButton } from "../../ui/controls.tsx";
import { describeTick } from "./spelling.ts";

export function PlayerBar() {
  const total = ticks.value.length;
  if (total === 0) return null;
  const tick = currentTick.value;
  const cut = shown.value?.answer.trace?.cut;
  const resting = cut
    ? t(`The player holds the first ${total} inputs`, `播放器只包含前 ${total} 个输入`)
    : t("Replay the run", "逐条回放");
  return (
    <div class="player" role="group" aria-label={t("Player", "播放器")}>
      <IconButton
        icon="back"
        label={t("Step back", "后退一步")}
        onClick={() => seek(beyondTrace.value ? total : played.value - 1)}
      />
      <IconButton
        icon={playing.value ? "pause" : "play"}
        look="primary"
        label={playing.value ? t("Pause", "暂停") : t("Play", "播放")}
        onClick={togglePlaying}
      />
      <IconButton icon="forward" label={t("Step forward", "前进一步")} onClick={() => seek(played.value + 1)} />
      <div class="track">
        <p aria-live={playing.value ? "off" : "polite"}>
          <span class={tick ? "mono" : "soft"}>{tick ? describeTick(tick) : resting}</span>
          <span class="soft push">{beyondTrace.value ? t("at the end", "已到末尾") : `${played.value} / ${total}`}</span>
        </p>
        <input
          type="range"
          min={0}
          max={total}
          value={played.value}
          style={{ "--played": `${(100 * played.value) / total}%` }}
          aria-label={t("Position", "播放位置")}
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <select
        aria-label={t("Speed", "速度")}
        value={speed.value}
        onChange={(event) => (speed.value = Number(event.currentTarget.value))}
      >
        {[0.5, 1, 2, 4, 16].map((factor) => (
          <option key={factor} value={factor}>
            {factor}×
          </option>
        ))}
      </select>
    </div>
  );
}
