#include "ui/document/vocabulary.h"

#include "models/scenario/mistakes.h"
#include "ui/document/references.h"

#include <algorithm>
#include <set>

namespace shardlab::ui {
namespace {

std::vector<KeyChoice> columnsOf(const Vocabulary& words, const std::string& table, bool expressions)
{
    std::vector<KeyChoice> all;
    std::set<std::string> seen;
    const auto add = [&](KeyChoice choice) {
        if ((expressions || !choice.expression) && seen.insert(choice.text).second)
            all.push_back(std::move(choice));
    };
    for (const Outline& own : words.text["table"].entries) {
        if (!table.empty() && own.key != table)
            continue;
        // The text may have columns that the reading has yet to see.
        for (const Outline& column : own["columns"].entries)
            add({column.key, column.key});
        if (const Table* read = words.table(own.key))
            std::ranges::for_each(keyChoices(words.scenario, idAt<TableId>(read - words.scenario.tables.data())), add);
    }
    return all;
}

} // namespace

std::vector<KeyChoice> Vocabulary::choices(Noun noun, const std::string& table) const
{
    if (noun == Noun::Column || noun == Noun::Expression)
        return columnsOf(*this, table, noun == Noun::Expression);
    std::vector<KeyChoice> all;
    for (const std::string& name : names(noun))
        all.push_back({name, name});
    return all;
}

std::vector<std::string> Vocabulary::names(Noun noun, const std::string& table) const
{
    const auto keysOf = [this](std::string_view section) { return namesOf(text[section].entries, &Outline::key); };
    switch (noun) {
    case Noun::Table: return keysOf("table");
    case Noun::Query: return keysOf("query");
    case Noun::Clients: return keysOf("clients");
    case Noun::NodeType: return keysOf("node_type");
    case Noun::Design: return keysOf("design");
    case Noun::Region: return regionsIn(text);
    case Noun::Tenant: return namesOf(scenario.tenants, &Tenant::name);
    case Noun::Column:
    case Noun::Expression: return namesOf(columnsOf(*this, table, false), &KeyChoice::text);
    default: return {};
    }
}

const Table* Vocabulary::table(const std::string& name) const
{
    const auto found = std::ranges::find(scenario.tables, name, &Table::name);
    return found == scenario.tables.end() ? nullptr : &*found;
}

} // namespace shardlab::ui
