#include "models/placement/layout.h"

#include "models/placement/fixed_parts.h"

namespace shardlab {
namespace {

/// Keys above a thousandth of a shard are placed one by one, and so is any column of up to 100,000 even values.
/// Below that the shards are even to within 3%. The floor bounds time and memory.
double resolutionFor(std::size_t shards)
{
    return std::clamp(1e-3 / static_cast<double>(shards), 1e-6, 1e-5);
}

bool placedAlike(const StoreLayout& one, const StoreLayout& other)
{
    const Sharding& ours = *one.sharding;
    const Sharding& theirs = *other.sharding;
    return ours.spreading == theirs.spreading && ours.zones == theirs.zones && ours.defaultZone == theirs.defaultZone &&
           ours.shards == theirs.shards && (one.side == nullptr) == (other.side == nullptr) &&
           std::ranges::equal(one.parts, other.parts, {}, &Expression::type, &Expression::type);
}

Bytes rowSizeOf(const Table& table, TableId id, const Design& design)
{
    Bytes size = table.rowSize;
    for (const SideStore& side : design.sideStores)
        size.count -= side.kind == SideKind::Fragment && side.table == id ? side.entrySize.count : 0;
    return size;
}

} // namespace

Layout::Layout(const Workload& workload, const Design& design, const PlacementMaker& make)
    : m_workload(workload), m_design(design), m_resolution(resolutionFor(shardCount()))
{
    for (std::size_t index = 0; index < design.tables.size(); ++index)
        m_stores.push_back(describe(idAt<TableId>(index), design.tables[index], nullptr));
    for (const SideStore& side : design.sideStores)
        m_stores.push_back(describe(side.table, side.sharding, &side));
    for (StoreLayout& layout : m_stores) {
        const auto first =
            std::ranges::find_if(m_stores, [&](const StoreLayout& other) { return placedAlike(layout, other); });
        layout.group = idAt<StoreId>(first - m_stores.begin());
    }
    for (StoreLayout& layout : m_stores) {
        if (&layout == &store(layout.group) && !layout.sharding->copied)
            layout.placement = m_placements.emplace_back(place(layout.group, make)).get();
        layout.placement = store(layout.group).placement;
    }
    for (StoreLayout& layout : m_stores) {
        if (layout.parts.empty())
            continue;
        const auto first =
            std::ranges::find_if(m_stores, [&](const StoreLayout& other) { return keyedAlike(layout, other); });
        layout.keyIdentity = &*first == &layout ? layout.key.parts.front()->id : first->keyIdentity;
    }
}

/// Whether equal keys stand for one thing. A user and a product of one number only happen to share a shard.
bool Layout::keyedAlike(const StoreLayout& one, const StoreLayout& other) const
{
    if (&one == &other)
        return true;
    if (one.group != other.group || one.side != nullptr || other.side != nullptr)
        return false;
    const auto numbersRows = [](const StoreLayout& store) { return store.key.parts.front()->basis().depth == 0; };
    return (one.parts.front().text == other.parts.front().text && !(numbersRows(one) && numbersRows(other))) ||
           colocated(one.table, other.table) || colocated(other.table, one.table);
}

StoreLayout Layout::describe(TableId id, const Sharding& sharding, const SideStore* side) const
{
    const Dataset& data = m_workload.data();
    StoreLayout layout{id, &sharding, side, sharding.shards.empty() ? m_design.commonShards : sharding.shards,
                       side != nullptr ? side->entrySize : rowSizeOf(data.table(id), id, m_design)};
    layout.parts = sharding.key;
    if (sharding.zoneKey)
        layout.parts.insert(layout.parts.begin(), *sharding.zoneKey);
    layout.key = {data.fields(id, layout.parts), {}, sharding.zoneKey.has_value()};

    const auto name = [&](const Value& value) {
        if (const auto number = data.encode(value))
            layout.key.named.push_back(*number);
    };
    for (const Zone& zone : sharding.zones)
        std::ranges::for_each(zone.values, name);
    if (layout.parts.size() == 1) {
        for (const DirectoryEntry& entry : sharding.spreading.directory)
            name(entry.key.front());
    }
    std::ranges::sort(layout.key.named);

    const std::uint32_t ways = sharding.spreading.salt.ways;
    if (ways > 1 || (layout.parts.empty() && side != nullptr)) {
        layout.parts.push_back({ways > 1 ? "salt" : "row"});
        layout.key.parts.push_back(&data.rowHash(id, ways > 1 ? ways : std::int64_t{1} << 60));
    }
    return layout;
}

std::shared_ptr<const Placement> Layout::place(StoreId group, const PlacementMaker& make) const
{
    const StoreLayout& layout = store(group);
    const Sharding& sharding = *layout.sharding;
    PlacementInput input{&m_workload.scenario(), &m_workload.data(), &m_design, &sharding};
    for (const Field* part : layout.key.parts) {
        input.types.at(input.parts.end) = part->type;
        input.parts.isText[input.parts.end++] = part->type == ValueType::Text;
    }
    input.parts.textHashes = m_workload.data().textHashes();
    if (!m_workload.data().table(layout.table).sample)
        input.parts.shift = mix(m_workload.data().luck()) >> 34;
    input.shards.assign(layout.shards.begin(), layout.shards.end());
    input.slices = [this, group](Weighing weighing) { return slicesOf(group, weighing); };
    input.store = indexOf(group);
    return sharding.zoneKey ? makeGeoPlacement(input, make) : make(input);
}

std::vector<Slice> Layout::slicesOf(StoreId group, Weighing weighing) const
{
    if (weighing == Weighing::Load)
        return loadOf(group);
    const auto sizeOf = [&](const StoreLayout& layout) {
        const auto rows = static_cast<double>(m_workload.data().table(layout.table).rows);
        return layout.group == group ? rows * (weighing == Weighing::Bytes ? layout.rowSize.count : 1) : 0;
    };
    double total = 0;
    for (const StoreLayout& layout : m_stores)
        total += sizeOf(layout);
    std::vector<Slice> slices;
    for (const StoreLayout& layout : m_stores) {
        if (const double share = sizeOf(layout) / total; share > 0) {
            Slicer slicer{m_workload.data().rowNumber(layout.table), layout.key, m_resolution};
            slicer.run([&](const Slice& slice) { slices.emplace_back(slice).weight *= share; });
        }
    }
    return slices;
}

/// The work of the statements that the key routes. The others fall on every shard wherever the keys are.
std::vector<Slice> Layout::loadOf(StoreId group) const
{
    struct Demand {
        const RowSource* rows;
        TableId table;
        double work;
    };
    std::vector<Demand> demands;
    double total = 0;
    for (const Stream& stream : m_workload.streams()) {
        for (std::size_t index = 0; index < stream.steps.size(); ++index) {
            const Step& step = stream.steps[index];
            const Statement& statement = *step.statement;
            const StoreLayout& layout = table(statement.table);
            if (layout.group != group || fixedParts(layout, step).count() < layout.key.parts.size())
                continue;
            // A later step is about the first one's rows, which have its key if the tables are co-located.
            const std::size_t source =
                step.relation && table(stream.steps.front().statement->table).group == group ? 0 : index;
            auto demand = std::ranges::find(demands, stream.rows[source], &Demand::rows);
            if (demand == demands.end())
                demand = demands.insert(demand, {stream.rows[source], stream.steps[source].statement->table, 0});
            const double work = stream.rate * (statement.keys * step.service.meanSeconds() + toSeconds(statement.scan));
            demand->work += work;
            total += work;
        }
    }
    std::vector<Slice> slices;
    for (const Demand& demand : demands) {
        if (demand.work > 0) {
            demand.rows->slice(table(demand.table).key,
                               m_resolution * std::min(total / demand.work, static_cast<double>(demands.size())),
                               [&](const Slice& slice) { slices.emplace_back(slice).weight *= demand.work / total; });
        }
    }
    return slices;
}

ShardWeights Layout::sharesOf(StoreId id) const
{
    const StoreLayout& layout = store(id);
    ShardWeights shares{shardCount()};
    if (layout.sharding->copied) {
        for (const ShardId shard : layout.shards)
            shares.add(shard, 1);
        return shares;
    }
    Slicer{m_workload.data().rowNumber(layout.table), layout.key, m_resolution}.run(
        [&](const Slice& slice) { layout.placement->spread(slice, shares); });
    shares.settle();
    return shares;
}

PartSet Layout::fixedParts(const StoreLayout& store, const Step& step) const
{
    return partsFixedBy(step, store.parts, m_design.router, m_workload.data());
}

// Trying rows covers every way in which two keys can amount to the same: paths, copied columns, functions of both.
bool Layout::colocated(TableId from, TableId to) const
{
    const StoreLayout& ours = table(from);
    const StoreLayout& theirs = table(to);
    if (ours.sharding->copied || theirs.sharding->copied)
        return theirs.sharding->copied && ours.shards.front() == theirs.shards.front();
    const auto relation = Relation::between(m_workload.data(), from, to);
    const Field& rowNumber = m_workload.data().rowNumber(from);
    Dice dice{1};
    int apart = 0;
    for (int trial = 0; relation && trial < 256; ++trial) {
        const Row row{&rowNumber, 1 + dice.below(rowNumber.values.high)};
        apart += ownerOf(ours, row) == ownerOf(theirs, relation->follow(row, dice)) ? 0 : 1;
    }
    return relation && apart == 0;
}

} // namespace shardlab
