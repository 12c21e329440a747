#include "models/scenario/lineage.h"

namespace shardlab {
namespace {

/// Of these tables' settings, those that the fields still go by.
Item survivors(std::string_view name, const Lineage& tables, const Fields& fields, Section section)
{
    Item result{.key = std::string{name}};
    for (const Item* table : tables) {
        for (const Item& item : table->items) {
            const bool merges = section == Section::Design && mergesByName(item.key) && item.isTable();
            const bool kept = findSetting(section, item.key) == nullptr
                                  ? table == tables.back()
                                  : fields.has(item.key) && &fields.blame({item.key}) == &item;
            if (kept && !merges && item.key != "extends")
                result.items.push_back(item);
        }
    }
    return result;
}

Lineage namesakes(const std::vector<const Item*>& entries, std::string_view name)
{
    Lineage found;
    std::ranges::copy_if(entries, std::back_inserter(found), [name](const Item* entry) { return entry->key == name; });
    return found;
}

Item tablesAlong(const Lineage& lineage, const Fields& design)
{
    const auto sameText = [](const Item* key, const Fields& base) { return textsOf(key) == textsOf(base.item("key")); };
    const std::vector<const Item*> entries = entriesAlong(lineage, "table");
    Item tables{.key = "table"};
    for (const Item* entry : entries) {
        if (tables.find(entry->key) == nullptr) {
            tables.items.push_back(survivors(entry->key, namesakes(entries, entry->key),
                                             tableSettingsAlong(lineage, design, entry->key, sameText),
                                             Section::OwnTable));
        }
    }
    return tables;
}

} // namespace

Item flattened(const Lineage& lineage)
{
    Draft draft{.mistakes = Mistakes::ignored()};
    const Fields fields = settingsAlong(lineage, draft);
    Item design = survivors({}, lineage, fields, Section::Design);
    const auto add = [&design](Item entries) {
        if (!entries.items.empty() && design.find(entries.key) == nullptr)
            design.items.push_back(std::move(entries));
    };
    add(tablesAlong(lineage, fields));
    for (const auto& [key, section] :
         {std::pair{"index", Section::Index}, {"view", Section::View}, {"fragment", Section::Fragment}}) {
        Item stores{.key = key};
        for (const auto& [name, store] : mergedAlong(lineage, key, section, draft.mistakes))
            stores.items.push_back(survivors(name, namesakes(entriesAlong(lineage, key), name), store, section));
        add(std::move(stores));
    }
    return design;
}

} // namespace shardlab
