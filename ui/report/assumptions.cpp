#include "models/core/format.h"
#include "models/scenario/fields.h"
#include "models/scenario/overrides.h"
#include "models/scenario/provenance.h"
#include "ui/report/phrases.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace shardlab::ui::report {
namespace {

using FileItem = shardlab::Item;

/// A section of the scenario that holds facts, which a design cannot choose.
struct Facts {
    std::string_view key;
    Section section;
    bool named = true; ///< It has entries by name.
};

constexpr std::array facts{Facts{"table", Section::Table},
                           Facts{"query", Section::Query},
                           Facts{"clients", Section::Clients},
                           Facts{"node_type", Section::NodeType},
                           Facts{"network", Section::Network, false},
                           Facts{"growth", Section::Growth, false}};

/// These say what a thing is, and not how much.
bool isStructure(std::string_view key)
{
    static const std::set<std::string_view> keys{"table", "kind",       "where",       "knows",
                                                 "sets",  "references", "transaction", "lock"};
    return keys.contains(key);
}

/// These list values of the data.
bool namesValues(std::string_view key)
{
    return key == "heavy" || key == "values" || key == "only";
}

std::string spelled(const FileItem& item, bool masked)
{
    constexpr std::size_t mostEntries = 12;
    if (masked && namesValues(item.key))
        return "(masked)";
    if (item.kind == ItemKind::Integer)
        return formatCount(static_cast<double>(integerOf(item)));
    if (item.isScalar())
        return item.text;
    std::vector<std::string> parts;
    for (const FileItem& entry : std::span{item.items}.first(std::min(item.items.size(), mostEntries)))
        parts.push_back(item.isList() ? spelled(entry, masked) : entry.key + " " + spelled(entry, masked));
    if (item.items.size() > mostEntries)
        parts.push_back(fmt::format("{} more", item.items.size() - mostEntries));
    return fmt::format("({})", fmt::join(parts, ", "));
}

class Ledger {
public:
    explicit Ledger(const Study& study)
        : m_lines(splitLines(study.source.text)), m_masked(study.scenario.report.maskKeys)
    {
    }

    /// A row for each way in which the entry's settings came about.
    void add(const std::string& subject, const FileItem& entry)
    {
        std::map<std::pair<bool, std::string>, std::vector<std::string>> bySource;
        for (const FileItem& setting : entry.items) {
            const bool itemized = setting.key == "columns" || setting.key == "steps";
            for (const FileItem& item : itemized ? setting.items : std::span{&setting, 1}) {
                const std::optional<std::string_view> measured = measurementOf(item, m_lines);
                if (itemized || !isStructure(item.key))
                    bySource[{!measured, std::string{m_masked ? "" : measured.value_or("")}}].push_back(
                        fmt::format("{} {}", item.key.empty() ? "step" : item.key, spelled(item, m_masked)));
                m_measured += measured ? 1 : 0;
            }
        }
        bool first = true;
        for (const auto& [source, settings] : bySource) {
            m_table.rows.push_back({{std::exchange(first, false) ? subject : ""},
                                    {fmt::format("{}", fmt::join(settings, "; ")), Tone::Plain, source.second},
                                    source.first ? Cell{"assumed", Tone::Yellow} : Cell{"measured", Tone::Good}});
        }
    }

    /// One row for what any of a section's entries leaves out.
    void addDefaults(const Facts& kind, std::span<const FileItem> entries)
    {
        std::vector<std::string> defaults;
        for (const Setting* setting : settingsOf(kind.section)) {
            const auto lacks = [&](const FileItem& entry) {
                return !entry.find(setting->key) && !entry.find("preset") && !entry.find("steps");
            };
            if (!setting->fallback.empty() && setting->onlyWhen.key.empty() && !isStructure(setting->key) &&
                std::ranges::any_of(entries, lacks))
                defaults.push_back(fmt::format("{} {}", setting->key, setting->fallback));
        }
        if (!defaults.empty()) {
            m_table.rows.push_back(
                {{fmt::format("{}{}", kind.key, entries.size() > 1 ? ", where not given" : ""), Tone::Faint},
                 {fmt::format("{}", fmt::join(defaults, "; "))},
                 {"default", Tone::Faint}});
        }
    }

    [[nodiscard]] bool hasMeasurements() const { return m_measured > 0; }

    [[nodiscard]] Blocks finish() &&
    {
        return {Paragraph{m_measured == 0
                              ? "None of these inputs is marked as measured. The results are only as good as they are."
                              : "The results are only as good as these inputs. Check the assumed ones first."},
                std::move(m_table)};
    }

private:
    std::vector<std::string_view> m_lines;
    bool m_masked;
    int m_measured = 0;
    Table m_table{{{"of"}, {"input"}, {"source"}}, {}, 3};
};

Ledger ledgerOf(const Study& study)
{
    FileItem root = parseDocument(study.source.text, study.source.file.string());
    Mistakes none{study.source.file.string()};
    for (const std::string& argument : study.source.overrides)
        applyOverride(root, argument, none);

    Ledger ledger{study};
    const FileItem empty;
    for (const Facts& kind : facts) {
        const FileItem* section = root.find(kind.key);
        if (section == nullptr && kind.section != Section::Network)
            continue;
        const std::span<const FileItem> entries = section == nullptr ? std::span{&empty, 1}
                                                  : kind.named       ? section->items
                                                                     : std::span{section, 1};
        for (const FileItem& entry : entries)
            ledger.add(kind.named ? fmt::format("{} {}", kind.key, entry.key) : std::string{kind.key}, entry);
        ledger.addDefaults(kind, entries);
    }
    return ledger;
}

} // namespace

bool hasMeasurements(const Study& study)
{
    return ledgerOf(study).hasMeasurements();
}

Blocks assumptionsOf(const Study& study)
{
    return ledgerOf(study).finish();
}

} // namespace shardlab::ui::report
