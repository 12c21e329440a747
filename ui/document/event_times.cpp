#include "ui/document/event_times.h"

#include "models/scenario/units.h"
#include "ui/document/slot.h"
#include "ui/document/typed_values.h"

#include <algorithm>
#include <cmath>

namespace shardlab::ui {
namespace {

using namespace std::chrono_literals;

std::optional<Duration> durationOf(std::string_view text)
{
    const double longest = findSetting(Section::Run, "duration")->maximum();
    const std::optional<double> time = parseQuantity(text, SettingType::TimeSpan);
    return time && *time >= 0 && *time <= longest ? std::optional(Duration{std::llround(*time)}) : std::nullopt;
}

} // namespace

Duration lengthOfRun(const Outline& scenario)
{
    const Duration usual = durationOf(findSetting(Section::Run, "duration")->fallback).value();
    return std::max<Duration>(durationOf(scenario["run"]["duration"].text).value_or(usual), 10ms);
}

EventTimes timesOf(const Outline& event, Duration run)
{
    const Duration at = durationOf(event["at"].text).value_or(0s);
    if (!hasUse(event, *findSetting(Section::Event, "for"), Section::Event))
        return {at};
    const std::optional<Duration> length = durationOf(event["for"].text);
    return {at, length ? at + *length : std::max(at, run)};
}

std::string withEventTimes(std::string text, std::size_t event, const EventTimes& times)
{
    const Outline scenario = Outline::parse(text);
    const KeyPath path{"event", std::to_string(event)};
    const Outline& old = scenario.at(path);
    const EventTimes before = timesOf(old, lengthOfRun(scenario));
    const auto set = [&](std::string_view key, Duration time) {
        if (durationOf(old[key].text) != time)
            text = withValue(text, longer(path, key), timeValue(static_cast<double>(time.count())).toml());
    };
    set("at", times.at);
    if (!times.until || (!old["for"] && times.until == before.until))
        return text;
    set("for", *times.until - times.at);
    if (durationOf(old["ramp"].text) > *times.until - times.at)
        set("ramp", *times.until - times.at);
    return text;
}

Duration roundStep(Duration run, int count)
{
    const auto fits = [&](Duration step) { return run / step <= count; };
    for (Duration power = 1us; power < 1s; power *= 10) {
        for (const int factor : {1, 2, 5}) {
            if (fits(factor * power))
                return factor * power;
        }
    }
    for (const Duration unit : {Duration{1s}, Duration{1min}}) {
        for (const int factor : {1, 2, 5, 10, 15, 30}) {
            if (fits(factor * unit))
                return factor * unit;
        }
    }
    for (const int hours : {1, 2, 3, 6, 12, 24, 2 * 24, 5 * 24, 10 * 24, 30 * 24, 90 * 24}) {
        if (fits(hours * 1h))
            return hours * 1h;
    }
    return 365 * 24h;
}

} // namespace shardlab::ui
