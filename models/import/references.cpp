#include "models/data/profile.h"
#include "models/import/catalog.h"
#include "models/import/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

namespace shardlab::importing {
namespace {

/// A reference that is emptier than this does not say whose row it is.
constexpr double mostlyFilled = 0.01;

constexpr std::int64_t rowsCompared = 50'000;

struct Place {
    std::size_t table = 0;
    std::size_t column = 0;
};

std::string textAt(const Sample& sample, std::size_t index, std::int64_t row)
{
    const SampleColumn& column = sample.columns[index];
    return formatValue(column.values[column.cells[row]], column.type);
}

/// A task has its project's tenant, but a comment need not have its post's author. Nor may a whale that was measured in
/// the child be lost to a parent that has none.
bool likelyRepeats(const CatalogColumn& child, const CatalogColumn& parent)
{
    const std::string name = folded(child.name);
    const auto mentions = [&name](std::string_view word) { return name.find(word) != std::string::npos; };
    static constexpr std::array people{"user",     "author", "owner",  "creat", "updat",
                                       "assignee", "member", "person", "sender"};
    return std::ranges::none_of(people, mentions) && child.measuredShare() < 0.02 + 2 * parent.measuredShare();
}

class Linker {
public:
    explicit Linker(Catalog& catalog) : m_catalog(catalog)
    {
        for (std::size_t index = 0; index < catalog.tables.size(); ++index) {
            const CatalogTable& table = catalog.tables[index];
            if (!table.key)
                continue;
            m_byKeyName.emplace(folded(table.columns[*table.key].name), Place{index, *table.key});
            for (std::string& name : rowNamesOf(table.id.name))
                m_byRowName.emplace(std::move(name), Place{index, *table.key});
        }
    }

    void addDeclared(std::size_t table, const ForeignKey& key)
    {
        const auto parent = m_catalog.find(key.parent);
        if (!parent)
            return;
        const DeclaredTable* declared = m_catalog.tables[*parent].declared;
        const auto& theirs =
            key.parentColumns.empty() && declared != nullptr ? declared->primaryKey : key.parentColumns;
        std::vector<std::pair<Place, Place>> pairs;
        for (std::size_t part = 0; part < std::min(key.columns.size(), theirs.size()); ++part) {
            const auto own = m_catalog.tables[table].findColumn(key.columns[part]);
            const auto other = m_catalog.tables[*parent].findColumn(theirs[part]);
            if (own && other)
                pairs.push_back({{table, *own}, {*parent, *other}});
        }
        if (pairs.empty())
            return;
        // Of (tenant_id, order_id), the part that names the parent's row is the reference, and the rest repeat it.
        auto naming = std::ranges::find_if(pairs, [this](const auto& pair) { return isKey(pair.second); });
        naming = naming == pairs.end() ? pairs.end() - 1 : naming;
        if (!link(naming->first, naming->second, Evidence::Schema))
            return;
        for (const auto& [own, other] : pairs) {
            if (own.column != naming->first.column)
                m_repeats.emplace_back(own, Walk{naming->first.column, other.column});
        }
    }

    void addJoin(const sql::StatementShape& shape, const sql::JoinCondition& join)
    {
        const auto left = placeOf(shape, join.left);
        const auto right = placeOf(shape, join.right);
        if (!left || !right)
            return;
        for (const auto& [child, parent] : {std::pair{*left, *right}, std::pair{*right, *left}}) {
            const bool oneToOne = isKey(child) && namesRowOf(at(child).name, m_catalog.tables[parent.table].id.name);
            if (isKey(parent) && (!isKey(child) || oneToOne) && mayInfer(child.table))
                link(child, parent, Evidence::Join);
        }
    }

    void addByName(Place child)
    {
        const CatalogColumn& column = at(child);
        if (!mayInfer(child.table) || !looksLikeId(column.name) || folded(column.name) == "id")
            return;
        const auto linkAmong = [&](const Parents& parents) {
            auto [entry, end] = parents.equal_range(folded(column.name));
            for (; entry != end && !column.reference; ++entry) {
                if (entry->second.table != child.table)
                    link(child, entry->second, Evidence::Name);
            }
        };
        linkAmong(m_byRowName);
        if (!isKey(child))
            linkAmong(m_byKeyName);
    }

    /// Generated columns are independent and samples are drawn apart, so a child's tenant would differ from its
    /// parent's unless it is that very column.
    void findCopies()
    {
        for (const auto& [place, walk] : m_repeats)
            makeCopy(place, walk);
        for (std::size_t table = 0; table < m_catalog.tables.size(); ++table) {
            for (std::size_t column = 0; column < m_catalog.tables[table].columns.size(); ++column)
                findCopy({table, column});
        }
    }

private:
    /// Tables' keys, by a folded name that a reference to them may have.
    using Parents = std::multimap<std::string, Place>;

    [[nodiscard]] CatalogColumn& at(Place place) const { return m_catalog.tables[place.table].columns[place.column]; }
    [[nodiscard]] bool isKey(Place place) const { return m_catalog.tables[place.table].key == place.column; }

    /// Many schemas declare no foreign keys at all. A table that declares any is taken at its word.
    [[nodiscard]] bool mayInfer(std::size_t table) const
    {
        const DeclaredTable* declared = m_catalog.tables[table].declared;
        return declared == nullptr || declared->foreignKeys.empty();
    }

    [[nodiscard]] std::optional<Place> placeOf(const sql::StatementShape& shape, const sql::UsedColumn& used) const
    {
        const std::size_t table = *m_catalog.find(shape.uses[used.use].table);
        const auto column = m_catalog.tables[table].findColumn(used.name);
        return column ? std::optional{Place{table, *column}} : std::nullopt;
    }

    bool link(Place child, Place parent, Evidence evidence)
    {
        if (at(child).reference || !at(child).problem.empty() || !at(parent).problem.empty())
            return false;
        if (m_catalog.walkTo(parent.table, child.table)) {
            if (evidence == Evidence::Schema && child.table != parent.table) {
                m_catalog.note(fmt::format("The foreign key {}.{} closes a circle of references, and is left out.",
                                           m_catalog.tables[child.table].name, at(child).name));
            }
            return false;
        }
        at(child).reference = {parent.table, parent.column, evidence};
        at(parent).referred = true;
        return true;
    }

    void makeCopy(Place place, const Walk& walk)
    {
        CatalogColumn& column = at(place);
        const std::vector<CatalogColumn>& columns = m_catalog.tables[place.table].columns;
        const auto leadsThroughIt = [&](const CatalogColumn& other) {
            return !other.copyOf.empty() && other.copyOf.front() == place.column;
        };
        if (!column.copyOf.empty() || !columns[walk.front()].copyOf.empty() ||
            std::ranges::any_of(columns, leadsThroughIt))
            return;
        const std::optional<Reference>& theirs = m_catalog.columnAt(place.table, walk).reference;
        if (column.reference && (!theirs || theirs->table != column.reference->table))
            return;
        column.copyOf = walk;
    }

    void findCopy(Place place)
    {
        const CatalogColumn& column = at(place);
        if (isKey(place) || !column.problem.empty() || !looksLikeId(column.name) || folded(column.name) == "id")
            return;
        const std::vector<CatalogColumn>& columns = m_catalog.tables[place.table].columns;
        for (std::size_t via = 0; via < columns.size(); ++via) {
            const auto& reference = columns[via].reference;
            if (via == place.column || !reference ||
                (columns[via].spread && columns[via].spread->emptyShare > mostlyFilled))
                continue;
            const auto same = m_catalog.tables[reference->table].findColumn(column.name);
            if (same && *same != reference->column && at({reference->table, *same}).problem.empty() &&
                rowsAgree(place, via, *same).value_or(likelyRepeats(column, at({reference->table, *same}))))
                return makeCopy(place, {via, *same});
        }
    }

    /// Whether a column equals its parent's in the rows of the two files. Nothing if too few of those are related.
    [[nodiscard]] std::optional<bool> rowsAgree(Place place, std::size_t via, std::size_t theirs) const
    {
        const Reference& reference = *at({place.table, via}).reference;
        const DataProfile* child = m_catalog.tables[place.table].profile();
        const DataProfile* parent = m_catalog.tables[reference.table].profile();
        if (child == nullptr || parent == nullptr)
            return std::nullopt;
        std::unordered_map<std::string, std::string> ofParent;
        for (std::int64_t row = 0; row < std::min(parent->sample.rows, rowsCompared); ++row)
            ofParent[textAt(parent->sample, reference.column, row)] = textAt(parent->sample, theirs, row);
        int related = 0;
        int agreeing = 0;
        for (std::int64_t row = 0; row < std::min(child->sample.rows, rowsCompared); ++row) {
            if (const auto found = ofParent.find(textAt(child->sample, via, row)); found != ofParent.end()) {
                ++related;
                agreeing += found->second == textAt(child->sample, place.column, row) ? 1 : 0;
            }
        }
        return related < 20 ? std::nullopt : std::optional{agreeing >= 0.95 * related};
    }

    Catalog& m_catalog;
    Parents m_byRowName;
    Parents m_byKeyName;
    std::vector<std::pair<Place, Walk>> m_repeats;
};

} // namespace

void addReferences(Catalog& catalog, std::span<const sql::StatementShape> shapes)
{
    Linker linker{catalog};
    for (std::size_t table = 0; table < catalog.tables.size(); ++table) {
        const DeclaredTable* declared = catalog.tables[table].declared;
        for (const ForeignKey& key : declared != nullptr ? declared->foreignKeys : std::vector<ForeignKey>{})
            linker.addDeclared(table, key);
    }
    for (const sql::StatementShape& shape : shapes) {
        for (const sql::JoinCondition& join : shape.joins)
            linker.addJoin(shape, join);
    }
    for (std::size_t table = 0; table < catalog.tables.size(); ++table) {
        for (std::size_t column = 0; column < catalog.tables[table].columns.size(); ++column)
            linker.addByName({table, column});
    }
    linker.findCopies();
}

} // namespace shardlab::importing
