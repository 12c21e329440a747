#include "models/scenario/lineage.h"

#include "models/scenario/engine_preset.h"

#include <fmt/core.h>

#include <algorithm>

namespace shardlab {

Lineage lineageOf(const Item& design, std::span<const Item> designs, Draft& draft)
{
    Lineage lineage{&design};
    while (const Item* name = lineage.back()->find("extends")) {
        const auto index = checkValue(*name, {}, SettingType::Text, draft.mistakes)
                               ? draft.designs.find(name->text, *name, draft.mistakes)
                               : std::nullopt;
        if (!index)
            return {};
        const auto repeat = std::ranges::find(lineage, &designs[*index]);
        if (repeat != lineage.end()) {
            const Item* last = *std::max_element(repeat, lineage.end());
            draft.mistakes.add(*last->find("extends"), fmt::format("makes {} extend itself", quote(last->key)),
                               "Remove it, or name a design outside this circle");
            return {};
        }
        lineage.push_back(&designs[*index]);
    }
    const std::vector<std::string> extends{"extends"};
    if (std::ranges::any_of(lineage.back()->items,
                            [&](const Item& item) { return nearest(item.key, extends).has_value(); }))
        return {};
    std::ranges::reverse(lineage);
    return lineage;
}

std::vector<std::string> textsOf(const Item* item)
{
    std::vector<std::string> texts;
    for (const Item& part : item != nullptr ? item->asList() : std::span<const Item>{})
        texts.push_back(part.text);
    return texts;
}

Fields settingsAlong(const Lineage& lineage, Draft& draft)
{
    Fields fields{Section::Design, nullptr, draft.mistakes};
    for (const Item* heir : lineage) {
        changeEngine(fields, *heir, draft);
        const bool sameKey = textsOf(heir->find("key")) == textsOf(fields.item("key"));
        fields = fields.extendedBy(Section::Design, *heir, {.sameKeyValues = sameKey});
    }
    return fields;
}

Fields tableSettingsAlong(const Lineage& lineage, const Fields& design, std::string_view table,
                          const KeepsKeyValues& keepsKeyValues)
{
    Fields fields = design.as(Section::OwnTable);
    bool hasOwnKey = false;
    for (auto ancestor = lineage.begin(); ancestor != lineage.end(); ++ancestor) {
        const Item* tables = (*ancestor)->find("table");
        const Item* own = tables != nullptr ? tables->find(table) : nullptr;
        if (own == nullptr)
            continue;
        hasOwnKey = hasOwnKey || own->find("key") != nullptr;
        const bool rekeyedLater =
            std::any_of(ancestor + 1, lineage.end(), [](const Item* heir) { return heir->find("key") != nullptr; });
        fields = fields.extendedBy(Section::OwnTable, *own,
                                   {.inherited = *ancestor != lineage.back(),
                                    .sameKeyValues = keepsKeyValues(own->find("key"), fields),
                                    .staleKeyValues = rekeyedLater && !hasOwnKey});
    }
    return fields;
}

std::vector<std::pair<std::string, Fields>> mergedAlong(const Lineage& lineage, std::string_view key, Section section,
                                                        Mistakes& mistakes)
{
    std::vector<std::pair<std::string, Fields>> merged;
    for (const Item* entry : entriesAlong(lineage, key)) {
        const auto known = std::ranges::find(merged, entry->key, [](const auto& named) { return named.first; });
        if (known == merged.end())
            merged.emplace_back(entry->key, Fields{section, entry, mistakes});
        else
            known->second = known->second.extendedBy(section, *entry);
    }
    return merged;
}

std::vector<const Item*> entriesAlong(const Lineage& lineage, std::string_view key)
{
    std::vector<const Item*> entries;
    for (const Item* ancestor : lineage) {
        const Item* named = ancestor->find(key);
        for (const Item& entry : named != nullptr && named->isTable() ? named->items : std::span<const Item>{})
            entries.push_back(&entry);
    }
    return entries;
}

} // namespace shardlab
