#include "models/scenario/expressions.h"
#include "models/scenario/samples.h"
#include "models/scenario/shared_sample.h"
#include "models/scenario/shares.h"

#include <fmt/core.h>

#include <algorithm>

namespace shardlab {
namespace {

/// The settings of each generated column, by table.
using ColumnFields = std::vector<std::vector<Fields>>;

struct SampledReference {
    TableId table;
    ColumnId column;
    const Item* entry;
};

std::vector<Category> readCategories(const Fields& fields, Mistakes& mistakes)
{
    std::vector<Category> categories;
    std::set<std::string_view> seen;
    bool sound = true;
    for (const Item& entry : fields.entries("values")) {
        if (fields.item("values")->isTable()) {
            sound = fields.checkEntry("values", entry) && sound;
            categories.push_back({entry.key, quantityOf(entry, SettingType::Number)});
        } else if (!checkValue(entry, {}, SettingType::Text, mistakes)) {
            sound = false;
        } else if (seen.insert(entry.text).second) {
            categories.push_back({entry.text, 1});
        } else {
            mistakes.add(entry, show(entry) + " is listed twice", "List it once, or give weights: { DE = 2, US = 1 }");
        }
    }
    std::ranges::sort(categories, {}, &Category::value);
    return sound ? categories : std::vector<Category>{};
}

ValueType typeOf(ColumnKind kind)
{
    switch (kind) {
    case ColumnKind::Category: return ValueType::Text;
    case ColumnKind::Timestamp: return ValueType::Time;
    case ColumnKind::Uuid: return ValueType::Uuid;
    default: return ValueType::Integer;
    }
}

/// All that does not depend on other tables.
Column readColumn(const std::string& name, const Fields& fields, std::int64_t rows, Mistakes& mistakes)
{
    Column column{.name = name, .kind = fields.choice<ColumnKind>("kind"), .distinct = rows};
    column.type = typeOf(column.kind);
    column.largest = fields.choice<Order>("largest");
    column.span = fields.duration("span");
    column.categories = readCategories(fields, mistakes);
    if (column.kind == ColumnKind::Integer)
        column.distinct = fields.integer("distinct");
    else if (column.kind == ColumnKind::Category)
        column.distinct = std::ssize(column.categories);
    else if (column.kind == ColumnKind::Reference || !fields.sound("kind"))
        column.distinct = 0;
    return column;
}

std::vector<Fields> readTable(const Item& item, std::vector<SampledReference>& references, Draft& draft)
{
    Fields fields{Section::Table, &item, draft.mistakes};
    fields.exclude("columns", "sample", "a sample has its own columns");
    const auto id = idAt<TableId>(draft.scenario.tables.size());
    Table& table = draft.scenario.tables.emplace_back(Table{.name = item.key,
                                                            .rows = fields.integer("rows"),
                                                            .rowSize = {fields.number("row_size")},
                                                            .workingSet = fields.number("working_set")});

    if (const Item* sample = fields.item("sample"))
        table.sample = sharedSample(*sample, fields, draft);
    if (table.sample && !fields.has("rows"))
        table.rows = table.sample->rows;
    if (table.sample)
        adoptSample(table);
    for (const Item& entry : table.sample ? fields.entries("references") : std::span<const Item>{}) {
        const auto column =
            Names{namesOf(table.columns, &Column::name), "column"}.find(entry.key, entry, draft.mistakes);
        if (column && fields.checkEntry("references", entry))
            references.push_back({id, idAt<ColumnId>(*column), &entry});
    }
    if (!fields.has("sample") && !fields.has("rows"))
        draft.mistakes.add(item, "rows is missing", "Add it, such as rows = 1_000_000");
    if (!fields.has("sample") && !fields.has("columns"))
        draft.mistakes.add(item, "has no columns", R"(Add columns.id = { kind = "sequence" }, or sample = "FILE")");

    std::vector<Fields> columns;
    for (const Item& entry : fields.entries("columns")) {
        const Fields& column = columns.emplace_back(Section::Column, &entry, draft.mistakes);
        if (!column.sound("kind"))
            draft.brokenColumns.insert({id, idAt<ColumnId>(table.columns.size())});
        table.columns.push_back(readColumn(entry.key, column, table.rows, draft.mistakes));
    }
    if (table.columns.empty())
        draft.tablesWithUnknownColumns.insert(id);
    return columns;
}

/// Calls `visit(table, column, its settings)` for each generated column whose kind is known.
template <class Visit>
void forEachColumn(const ColumnFields& settings, Draft& draft, Visit visit)
{
    for (std::size_t table = 0; table < settings.size(); ++table) {
        for (std::size_t column = 0; column < settings[table].size(); ++column) {
            if (!draft.brokenColumns.contains({idAt<TableId>(table), idAt<ColumnId>(column)}))
                visit(idAt<TableId>(table), idAt<ColumnId>(column), settings[table][column]);
        }
    }
}

/// Keeps references free of cycles.
class Family {
public:
    explicit Family(Draft& draft) : m_draft(draft), m_ancestors(draft.scenario.tables.size())
    {
        // Each table counts among its own ancestors, so that referring to itself is the shortest cycle.
        for (std::size_t table = 0; table < m_ancestors.size(); ++table)
            m_ancestors[table] = {idAt<TableId>(table)};
    }

    /// A column that gets no parent is broken.
    bool link(TableId table, ColumnId id, std::optional<TableId> parent, const Item& place, std::string remedy)
    {
        const bool cycle = parent && m_ancestors[indexOf(*parent)].contains(table);
        if (cycle) {
            m_draft.mistakes.add(place,
                                 fmt::format("makes table {} its own ancestor", quote(m_draft.table(table).name)),
                                 std::move(remedy));
        }
        if (!parent || cycle) {
            m_draft.brokenColumns.insert({table, id});
            return false;
        }
        Column& column = m_draft.scenario.tables[indexOf(table)].columns[indexOf(id)];
        column.kind = ColumnKind::Reference;
        column.parent = *parent;
        column.distinct = m_draft.table(*parent).rows;
        const std::set<TableId> gained = m_ancestors[indexOf(*parent)];
        for (std::set<TableId>& known : m_ancestors) {
            if (known.contains(table) && !known.contains(*parent))
                known.insert(gained.begin(), gained.end());
        }
        return true;
    }

private:
    Draft& m_draft;
    std::vector<std::set<TableId>> m_ancestors;
};

void linkParents(const ColumnFields& settings, std::span<const SampledReference> references, Draft& draft)
{
    Family family{draft};
    forEachColumn(settings, draft, [&](TableId table, ColumnId id, const Fields& fields) {
        if (draft.table(table).columns[indexOf(id)].kind == ColumnKind::Reference) {
            family.link(table, id, draft.findTable(fields.item("table")), fields.blame({"table"}),
                        R"(Give this column kind = "integer" instead)");
        }
    });
    for (const auto& [table, id, entry] : references) {
        Column& column = draft.scenario.tables[indexOf(table)].columns[indexOf(id)];
        const SampleColumn& cells = draft.table(table).sample->columns[indexOf(id)];
        if (cells.problem)
            draft.mistakes.add(*cells.problem);
        if (family.link(table, id, findSampledParent(*entry, column, draft), *entry, "Leave this reference out"))
            matchParents(cells, column, draft.table(column.parent));
    }
}

void readFollows(TableId table, ColumnId id, const Item& item, Draft& draft)
{
    const auto leader = readExpression(item, table, Naming::Column, draft);
    if (!leader)
        return;
    auto& columns = draft.scenario.tables[indexOf(table)].columns;
    // Ancestors cannot lead back here, so only the first step of a path can close a cycle.
    ColumnId next = leader->path.front();
    while (next != id && !columns[indexOf(next)].follows.empty())
        next = columns[indexOf(next)].follows.front();
    if (next == id) {
        draft.mistakes.add(item, fmt::format("makes {} follow itself", quote(columns[indexOf(id)].name)),
                           "Leave one of the columns in this circle independent");
        return;
    }
    columns[indexOf(id)].follows = leader->path;
}

} // namespace

void readTables(const Fields& top, Draft& draft)
{
    ColumnFields settings;
    std::vector<SampledReference> references;
    for (const Item& item : top.entries("table"))
        settings.push_back(readTable(item, references, draft));
    linkParents(settings, references, draft);
    forEachColumn(settings, draft, [&draft](TableId table, ColumnId id, const Fields& fields) {
        Column& column = draft.scenario.tables[indexOf(table)].columns[indexOf(id)];
        column.skew = readSkew(fields, column.distinct, draft.mistakes);
        if (const Item* follows = fields.item("follows"))
            readFollows(table, id, *follows, draft);
    });
    draft.tenantsAreComplete = top.sound("table") && draft.tablesWithUnknownColumns.empty();
    readWhales(settings, draft);
}

} // namespace shardlab
