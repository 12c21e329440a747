#include "models/data/key_reasons.h"

#include "models/core/format.h"
#include "models/data/cell.h"
#include "models/data/key_skew.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace shardlab {
namespace {

using Tone = KeyReason::Tone;

Tone toneOf(double figure, double caution, double bad)
{
    return figure > bad ? Tone::Bad : figure > caution ? Tone::Caution : Tone::Good;
}

std::string valueNamed(const std::string& value)
{
    return value.empty() ? "The empty value" : quotedCell(value);
}

class Reasons {
public:
    Reasons(const KeyReport& key, const KeyTraits& traits, std::int64_t rows, std::int64_t shards)
        : m_key(key), m_traits(traits), m_rows(static_cast<double>(rows)), m_shards(shards)
    {
    }

    std::vector<KeyReason> all() &&
    {
        ofQueries();
        ofData();
        ofTraffic();
        ofMoments();
        ofContents();
        std::ranges::stable_sort(m_reasons, std::greater(), &KeyReason::tone);
        return std::move(m_reasons);
    }

private:
    template <class... Parts>
    void add(Tone tone, fmt::format_string<Parts...> pattern, Parts&&... parts)
    {
        m_reasons.push_back({tone, fmt::format(pattern, std::forward<Parts>(parts)...)});
    }

    void ofData()
    {
        const KeySkew& data = m_key.data;
        const std::int64_t values = m_key.counts.distinct + (m_key.counts.empty > 0 ? 1 : 0);
        const Tone tone = toneOf(data.imbalance, evenTolerance, 2);
        const std::string fills = counted(m_key.evenShards, "shard");
        const std::string distinct = (m_key.counts.exact() ? "" : "about ") + counted(m_key.counts.distinct, "value");
        const double ofShard = data.largestShare * static_cast<double>(m_shards);
        const bool whale =
            data.largestShare > 2.0 / static_cast<double>(values) && (ofShard > 0.5 || values > 100 * m_shards);
        if (values == 1) {
            add(Tone::Bad, "Every row has the same value, so all lie on one shard.");
        } else if (whale && tone != Tone::Good && ofShard <= evenTolerance) {
            add(tone, "{} has {} of the rows, and hashing gives the fullest of {} shards {:.1f}× the mean.",
                valueNamed(data.largest), formatShare(data.largestShare), m_shards, data.imbalance);
        } else if (whale && tone != Tone::Good) {
            add(tone, "{} has {} of the rows and cannot be split, so the key fills at most {} evenly.",
                valueNamed(data.largest), formatShare(data.largestShare), fills);
        } else if (tone != Tone::Good) {
            add(tone,
                "With only {}, hashing gives the fullest of {} shards {:.1f}× the mean; placed one by one, they fill "
                "{} evenly.",
                distinct, m_shards, data.imbalance, fills);
        } else if (m_key.unique) {
            add(tone, "{}, so the data divides as finely as needed.",
                m_key.counts.exact() ? "Every row has a value of its own" : "No value was seen twice");
        } else {
            add(tone, "The rows spread over {}, the largest with {}: enough to fill {} evenly.", distinct,
                formatShare(data.largestShare), fills);
        }
        const double empty = static_cast<double>(m_key.counts.empty) / m_rows;
        if (empty >= 0.01 && values > 1 && !(whale && data.largest.empty()))
            add(Tone::Caution, "It is empty in {} of the rows, which all share one shard.", formatShare(empty));
    }

    void ofTraffic()
    {
        if (!m_key.traffic)
            return;
        const KeySkew& traffic = *m_key.traffic;
        const Tone tone = toneOf(traffic.imbalance, evenTolerance, 2);
        if (tone == Tone::Good) {
            add(tone, "Traffic is even: the busiest value draws {}.", formatShare(traffic.largestShare));
        } else {
            add(tone, "{} draws {} of the traffic, and the busiest of {} hashed shards gets {:.1f}× the mean.",
                valueNamed(traffic.largest), formatShare(traffic.largestShare), m_shards, traffic.imbalance);
        }
    }

    void ofMoments()
    {
        const bool monotonic = std::abs(m_key.monotonicity) >= monotonicAbove;
        if (!m_traits.timeUnit.empty()) {
            add(Tone::Bad,
                "It is the time of writing, to the {0}: all writes of one {0} go to one shard, even if hashed.",
                m_traits.timeUnit);
            return;
        }
        if (m_traits.hotValue) {
            add(toneOf(m_key.moment.valueShare, 0, 0.25),
                "It is hotter at each moment than over time: one value takes {} of consecutive writes, though none has "
                "more than {} of all rows.",
                formatShare(m_key.moment.valueShare), formatShare(m_key.data.largestShare));
        }
        if (m_traits.hotRange && (monotonic || m_key.dealing == Dealing::Range)) {
            add(m_key.dealing == Dealing::Range && m_key.moment.rangeShare > 0.25 ? Tone::Bad : Tone::Caution,
                "It {} time: in ranges, one shard takes {} of each moment's writes.{}",
                !monotonic               ? "moves with"
                : m_key.monotonicity > 0 ? "rises with"
                                         : "falls with",
                formatShare(m_key.moment.rangeShare),
                m_key.dealing == Dealing::Hash && !m_traits.hotValue ? " Hash it." : "");
        }
    }

    void ofQueries()
    {
        if (!m_key.routing)
            return;
        const KeyRouting& routing = *m_key.routing;
        const ShardReach& reach = routing.total;
        const char* under = m_key.dealing == Dealing::Range ? "In ranges" : "Hashed";
        if (reach.all == 0 && reach.several == 0) {
            add(Tone::Good, "Every query reaches one shard.");
        } else {
            add(toneOf(reach.all, 0.05, 0.3), "{}, {} of queries reach one shard{} and {} go to all.", under,
                formatShare(reach.one), reach.several > 0 ? ", " + formatShare(reach.several) + " several" : "",
                formatShare(reach.all));
        }
        if (routing.keyUpdates > 0) {
            add(toneOf(routing.keyUpdates, 0, 0.1),
                "{} of writes change the key, and so may move a row to another shard.",
                formatShare(routing.keyUpdates));
        }
        if (const double blind = routing.singleWritesWithoutKey + routing.multiWritesWithoutKey; blind > 0.01)
            add(Tone::Caution, "{} of writes do not name the whole key.", formatShare(blind));
    }

    void ofContents()
    {
        if (m_key.names.size() > 1 && !m_key.routing) {
            add(Tone::Caution, "Hashed, it needs every part to find a shard; in ranges, {} alone narrows the search.",
                quotedCell(m_key.names.front()));
        }
        if (m_traits.measures)
            add(Tone::Caution, "It has fractions, like an amount or a measurement, by which rows are seldom found.");
        if (m_traits.lists)
            add(Tone::Bad, "It holds arrays, which cannot be shard keys.");
        if (m_traits.isLong())
            add(Tone::Caution, "At {:.0f} bytes on average, it is long for something that every request carries.",
                m_traits.width);
    }

    const KeyReport& m_key;
    const KeyTraits& m_traits;
    double m_rows;
    std::int64_t m_shards;
    std::vector<KeyReason> m_reasons;
};

} // namespace

std::vector<KeyReason> reasonsFor(const KeyReport& key, const KeyTraits& traits, std::int64_t rows, std::int64_t shards)
{
    return Reasons(key, traits, rows, shards).all();
}

} // namespace shardlab
