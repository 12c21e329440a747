#include "models/scenario/cloud_regions.h"
#include "models/scenario/draft.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace shardlab {
namespace {

constexpr std::size_t maxRegions = 64;

struct Mention {
    std::string_view region;
    Position at;
    const Item* item = nullptr;
};

std::span<const Item> entriesOf(const Item* parent, std::string_view key)
{
    const Item* child = parent != nullptr ? parent->find(key) : nullptr;
    return child != nullptr ? child->items : std::span<const Item>{};
}

/// A region exists by being named, anywhere, so this looks through the file before its parts are checked.
class Mentions {
public:
    explicit Mentions(const Item& root)
    {
        for (const Item& link : entriesOf(root.find("network"), "between"))
            addValues(link.find("regions"));
        for (const Item& clients : entriesOf(&root, "clients"))
            addValues(clients.find("region"));
        for (const Item& design : entriesOf(&root, "design")) {
            addPlaces(design);
            for (const Item& part : design.items) {
                if (mergesByName(part.key))
                    std::ranges::for_each(part.items, [this](const Item& entry) { addPlaces(entry); });
                else if (part.key == "coordinator" || part.key == "lookup")
                    addPlaces(part);
            }
        }
        for (const Item& event : entriesOf(&root, "event")) {
            if (const Item* action = event.find("action"); action != nullptr && action->text == "add_nodes")
                addValues(event.find("region"));
        }
        std::ranges::stable_sort(m_mentions, {}, &Mention::at);
    }

    [[nodiscard]] std::span<const Mention> inOrder() const { return m_mentions; }

private:
    void addValues(const Item* item)
    {
        for (const Item& name : item != nullptr ? item->asList() : std::span<const Item>{})
            m_mentions.push_back({name.text, name.at, &name});
    }

    void addKeys(const Item* table)
    {
        if (table == nullptr || !table->isTable())
            return;
        for (const Item& entry : table->items)
            m_mentions.push_back({entry.key, entry.keyAt, &entry});
    }

    void addPlaces(const Item& owner)
    {
        for (const std::string_view key : {"nodes", "node_type", "zones"})
            addKeys(owner.find(key));
        addValues(owner.find("default_zone"));
    }

    std::vector<Mention> m_mentions;
};

std::vector<std::string> listRegions(const Item& root, Mistakes& mistakes)
{
    const Mentions mentions{root};
    std::vector<std::string> regions;
    for (const Mention& mention : mentions.inOrder()) {
        if (std::ranges::count(regions, mention.region) > 0)
            continue;
        if (regions.size() == maxRegions) {
            mistakes.add(*mention.item, fmt::format("{} is one region too many", quote(mention.region)),
                         fmt::format("Name at most {}", maxRegions));
            mistakes.throwIfAny();
        }
        regions.emplace_back(mention.region);
    }
    return regions.empty() ? std::vector<std::string>{"default"} : regions;
}

void link(RegionId first, RegionId second, Duration roundTrip, Draft& draft)
{
    Network& network = draft.scenario.network;
    for (const auto& [from, to] : {std::pair{first, second}, std::pair{second, first}}) {
        draft.links.insert({from, to});
        network.roundTrips[indexOf(from) * network.regions.size() + indexOf(to)] = roundTrip;
    }
}

void readLink(const Item& item, Draft& draft)
{
    const Fields fields{Section::Link, &item, draft.mistakes};
    const auto names = fields.entries("regions");
    if (names.size() != 2 || names[0].text == names[1].text) {
        if (fields.sound("regions")) {
            draft.mistakes.add(fields.blame({"regions"}), "must name two different regions",
                               R"(Write ["eu", "us"]; the round trip inside a region is network.rtt)");
        }
        draft.linksAreComplete = false;
        return;
    }
    const RegionId first = draft.region(names[0].text);
    const RegionId second = draft.region(names[1].text);
    if (draft.links.contains({first, second})) {
        draft.mistakes.add(names[0], fmt::format("{} and {} already have a round trip", show(names[0]), show(names[1])),
                           "Remove one of the two: a round trip holds both ways");
    }
    link(first, second, fields.duration("rtt"), draft);
}

bool isCloudRegion(const std::string& name)
{
    return std::ranges::count(cloudRegions(), name) > 0;
}

bool isLinked(RegionId region, const Draft& draft)
{
    return std::ranges::any_of(draft.links, [region](const auto& link) { return link.first == region; });
}

/// The region to blame for a missing round trip: one that has none at all, or the later named of two such.
RegionId strangerOf(RegionId clients, RegionId nodes, const Draft& draft)
{
    if (isCloudRegion(draft.nameOf(nodes)) != isCloudRegion(draft.nameOf(clients)))
        return isCloudRegion(draft.nameOf(nodes)) ? clients : nodes;
    if (isLinked(nodes, draft))
        return clients;
    return isLinked(clients, draft) ? nodes : std::max(clients, nodes);
}

void reportMissingLinks(const Item& place, RegionId stranger, const std::set<RegionId>& partners, Draft& draft)
{
    std::vector<std::string> regions = draft.scenario.network.regions;
    const std::string name = regions[indexOf(stranger)];
    const auto others = namesOf(partners, [&regions](RegionId partner) { return regions[indexOf(partner)]; });
    std::erase(regions, name);
    std::ranges::copy(cloudRegions(), std::back_inserter(regions));
    const bool known = isLinked(stranger, draft) || isCloudRegion(name);
    const auto meant = known ? std::nullopt : nearest(name, regions);
    draft.mistakes.add(place, fmt::format("there is no round trip between {} and {}", quote(name), showSome(others)),
                       fmt::format(R"({} {{ regions = [{}, {}], rtt = "80ms" }}{} to network.between)",
                                   meant ? fmt::format("Did you mean {}? If not, add", quote(*meant)) : "Add",
                                   quote(name), quote(others.front()), others.size() > 1 ? " and the like" : ""));
}

/// Where clients or nodes are first put in a region.
const Item& placeOf(RegionId region, const Fields& top, const Draft& draft)
{
    for (const Item& clients : top.entries("clients")) {
        if (const Item* name = clients.find("region"); name != nullptr && name->text == draft.nameOf(region))
            return *name;
    }
    const auto placed = draft.placements.find(region);
    return placed != draft.placements.end() ? *placed->second : top.blame({"network", "clients"});
}

/// The regions of each caller and of each node that it may call.
std::set<std::pair<RegionId, RegionId>> callsIn(const Scenario& scenario)
{
    std::set<std::pair<RegionId, RegionId>> calls;
    const auto connect = [&calls](const std::set<RegionId>& callers, const std::set<RegionId>& hosts) {
        for (const RegionId caller : callers) {
            for (const RegionId host : hosts)
                calls.insert({caller, host});
        }
    };
    std::set<RegionId> clients;
    for (const Clients& group : scenario.clients)
        clients.insert(group.region);
    for (const Design& design : scenario.designs) {
        std::map<NodeRole, std::set<RegionId>> hosts;
        for (const auto* nodes : {&design.nodes, &design.laterNodes}) {
            for (const Node& node : *nodes)
                hosts[node.role].insert(node.region);
        }
        for (const auto& [role, regions] : hosts)
            connect(clients, regions);
        connect(hosts[NodeRole::Coordinator], hosts[NodeRole::Data]);
        connect(hosts[NodeRole::Coordinator], hosts[NodeRole::Directory]);
        if (design.replication.copies > 1)
            connect(hosts[NodeRole::Data], hosts[NodeRole::Data]);
    }
    return calls;
}

} // namespace

void readNetwork(const Item& root, const Fields& top, Draft& draft)
{
    const Fields fields = top.nested(Section::Network, "network");
    Network& network = draft.scenario.network;
    network.regions = listRegions(root, draft.mistakes);
    network.roundTrips.assign(network.regions.size() * network.regions.size(), fields.duration("rtt"));
    draft.regions = {network.regions, "region"};
    network.transferPrice = fields.number("transfer_price");
    network.jitter = fields.number("jitter");
    draft.linksAreComplete = top.sound("network") && fields.sound("between");
    for (const Item& link : fields.entries("between"))
        readLink(link, draft);
}

void checkLinks(const Fields& top, Draft& draft)
{
    if (!draft.linksAreComplete)
        return;
    std::map<RegionId, std::set<RegionId>> missing;
    const auto calls = callsIn(draft.scenario);
    for (const auto& [caller, host] : calls) {
        const auto known = cloudRoundTrip(draft.nameOf(caller), draft.nameOf(host));
        if (known && !draft.links.contains({caller, host}))
            link(caller, host, *known, draft);
    }
    for (const auto& [caller, host] : calls) {
        if (host == caller || draft.links.contains({caller, host}))
            continue;
        const RegionId stranger = strangerOf(caller, host, draft);
        const RegionId partner = stranger == host ? caller : host;
        if (!missing.contains(partner) || !missing[partner].contains(stranger))
            missing[stranger].insert(partner);
    }
    for (const auto& [stranger, partners] : missing)
        reportMissingLinks(placeOf(stranger, top, draft), stranger, partners, draft);
}

} // namespace shardlab
