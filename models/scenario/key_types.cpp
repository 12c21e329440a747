#include "models/scenario/key_types.h"

#include "models/core/format.h"
#include "models/scenario/expressions.h"
#include "models/scenario/hashes.h"

#include <fmt/core.h>

namespace shardlab {
namespace {

/// The values of a column that lists them; of a generated integer, the highest.
std::vector<Value> tellingValues(const Expression& part, TableId table, const Draft& draft)
{
    if (const SampleColumn* sample = sampleAt(part.path, table, draft))
        return part.type == ValueType::Text ? sample->values
                                            : std::vector{sample->values.front(), sample->values.back()};
    const Column& column = columnAt(part.path, table, draft);
    std::vector<Value> values;
    values.reserve(column.categories.size());
    for (const Category& category : column.categories)
        values.emplace_back(category.value);
    return values.empty() ? std::vector<Value>{column.distinct} : values;
}

/// Why a part cannot be stored as that type; nothing if it can.
std::optional<std::string> misfit(const Expression& part, KeyType type, TableId table, const Draft& draft)
{
    if (type == KeyType::Text || (part.type == ValueType::Time && type == KeyType::Timestamp) ||
        (part.type == ValueType::Uuid && type == KeyType::Uuid))
        return std::nullopt;
    const bool integers = part.type == ValueType::Integer && isInteger(type);
    if (!integers && (part.type != ValueType::Text || part.function != Function::None))
        return "its values are of another kind";
    for (const Value& value :
         part.function == Function::None ? tellingValues(part, table, draft) : std::vector<Value>{}) {
        if (const std::string text = formatValue(value, part.type); !text.empty() && !parseKeyCell(text, type))
            return "it has the value " + quote(text);
    }
    return std::nullopt;
}

std::vector<KeyType> listedTypes(const Fields& fields, TableId table, std::span<const Expression> key, Draft& draft)
{
    const auto entries = fields.entries("key_type");
    if (!entries.empty() && entries.size() != key.size()) {
        draft.mistakes.add(
            fields.blame({"key_type"}),
            fmt::format("names {} for a key of {}", counted(entries.size(), "type"), counted(key.size(), "part")),
            "Give one for each part");
        return {};
    }
    std::vector<KeyType> types;
    for (const Item& entry : entries) {
        if (!fields.checkEntry("key_type", entry))
            return {};
        const Expression& part = key[types.size()];
        types.push_back(idAt<KeyType>(std::ranges::find(keyTypeNames, entry.text) - keyTypeNames.begin()));
        if (const auto reason = misfit(part, types.back(), table, draft)) {
            draft.mistakes.add(entry,
                               fmt::format("{} cannot be stored as {}: {}", quote(part.text), entry.text, *reason),
                               "Give the type that the database has for it");
        }
    }
    return types;
}

} // namespace

void readKeyTypes(const Fields& fields, TableId table, Sharding& sharding, Draft& draft)
{
    Spreading& spreading = sharding.spreading;
    if (spreading.hash == HashKind::Builtin || sharding.key.empty())
        return;
    spreading.keyTypes = listedTypes(fields, table, sharding.key, draft);
    const HashInfo& hash = infoOf(spreading.hash);
    const bool integers = spreading.keyTypes.empty() ? sharding.key.front().type == ValueType::Integer
                                                     : isInteger(spreading.keyTypes.front());
    if (sharding.key.size() > hash.mostParts) {
        draft.mistakes.add(
            {sharding.origin,
             fmt::format("the {} hash takes a key of at most {}", hash.name, counted(hash.mostParts, "part")),
             "Shard by fewer columns"});
    } else if (spreading.hash == HashKind::VitessHash && !integers) {
        draft.mistakes.add(fields.blame({"hash", "key", "key_type"}), "vitess-hash takes only integers",
                           R"(Give hash = "vitess-xxhash")");
    }
}

} // namespace shardlab
