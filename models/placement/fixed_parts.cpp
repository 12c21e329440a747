#include "models/placement/fixed_parts.h"

namespace shardlab {

PartSet partsFixedBy(const Step& step, std::span<const Expression> key, Router router, const Dataset& data)
{
    const Statement& statement = *step.statement;
    std::vector<const Field*> known = step.where;
    if (router == Router::Application)
        std::ranges::copy(data.fields(statement.table, statement.knows), std::back_inserter(known));
    const bool knowsRow = std::ranges::any_of(known, [](const Field* field) {
        return field->depth == 1 &&
               (field->derivation == Derivation::Sequence || field->derivation == Derivation::Uuid);
    });

    PartSet fixed;
    const auto knows = [&known](const Field& field) { return std::ranges::count(known, &field) > 0; };
    for (std::size_t part = 0; part < key.size(); ++part) {
        const ColumnPath& path = key[part].path;
        fixed[part] =
            statement.kind == StatementKind::Insert ||
            (path.empty() ? knowsRow
                          : knows(data.column(statement.table, path)) || knows(data.field(statement.table, key[part])));
    }
    return fixed;
}

} // namespace shardlab
