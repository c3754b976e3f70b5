#include "property_format.hpp"

#include <weft/core/names.hpp>
#include <weft/text/xml_size.hpp>
#include <weft/world/limits.hpp>
#include <weft/world/world_block.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace weft {
namespace {

class BlockReader {
public:
    explicit BlockReader(WorldBlock& block) : block_(block) {}

    /// Reads the children of `<game>` or of an `<entitySet>`, whose entities are in `sets`.
    void readChildren(const XmlReader& parent, const std::vector<std::string>& sets) {
        for (XmlReader& child : parent.children({"entitySet", "entity", "member"})) {
            if (child.is("entity")) {
                readEntity(child, sets);
            } else if (child.is("member")) {
                members_.push_back({child.require("entity"), sets, child.where()});
            } else {
                std::vector<std::string> inner = sets;
                if (const std::string name = nameOf(child); !name.empty()) {
                    inner.push_back(name);
                }
                child.ignore({"id", "iterations"});
                readChildren(child, inner);
            }
            child.reportUnknownAttributes(Severity::Warning);
        }
    }

    /// Puts the entities that `<member>` elements name into their sets.
    void joinSets(Diagnostics& diagnostics) {
        std::map<std::string, std::vector<std::size_t>> byName;
        for (std::size_t index = 0; index < block_.entities.size() && !members_.empty(); ++index) {
            byName[block_.entities[index].name].push_back(index);
        }
        for (const Member& member : members_) {
            const auto withId = byId_.find(Guid::parse(member.entity).value_or(Guid()));
            if (const std::size_t count = byName[member.entity].size(); withId == byId_.end() && count != 1) {
                diagnostics.error(member.where,
                                  fmt::format("this world has {} entities called {}", count, member.entity));
                continue;
            }
            const std::size_t index = withId != byId_.end() ? withId->second : byName[member.entity].front();
            std::ranges::copy(member.sets, std::back_inserter(block_.entities[index].sets));
        }
    }

private:
    struct Member {
        std::string entity;
        std::vector<std::string> sets;
        Location where;
    };

    /// Spaces around a name are a slip, unless a game gave that name and saved it.
    [[nodiscard]] std::string nameOf(XmlReader& element) const {
        const std::string name = element.get("name").value_or("");
        return block_.isSaved ? name : std::string(trim(name));
    }

    void readEntity(XmlReader& element, const std::vector<std::string>& sets) {
        EntityText entity{.id = readId(element), .model = element.require("modelName"), .sets = sets};
        entity.name = nameOf(element);
        entity.line = element.where().line;
        static_cast<void>(element.get<std::int64_t>("iterations"));
        detail::PropertyLines lines;
        for (XmlReader& child : element.children({"properties", "property"})) {
            for (XmlReader& property : child.is("property") ? std::vector{child} : child.children({"property"})) {
                detail::readProperty(property, entity.properties, lines);
            }
        }
        block_.entities.push_back(std::move(entity));
    }

    Guid readId(XmlReader& element) {
        const std::string text(trim(element.get("id").value_or("")));
        const Guid id = Guid::parse(text).value_or(Guid());
        if (!text.empty() && !Guid::parse(text)) {
            element.diagnostics().error(element.where("id"), wrongValueMessage("id", "32 hex digits", text),
                                        "an id can be left out");
        } else if (id && !byId_.emplace(id, block_.entities.size()).second) {
            element.diagnostics().error(
                element.where("id"),
                fmt::format("the entity at line {} has this id already", block_.entities[byId_[id]].line),
                "leave the id out of a copy");
        }
        return id;
    }

    WorldBlock& block_;
    std::map<Guid, std::size_t> byId_;
    std::vector<Member> members_;
};

std::string propertyXml(const PropertyText& property) {
    std::string text = fmt::format("        <property name={}{}>", quoteXml(property.name),
                                   property.type ? " type=" + quoteXml(typeName(*property.type)) : "");
    for (const SetText& set : property.sets) {
        text += fmt::format("<set {}value={}/>", set.index ? "index=" + quoteXml(*set.index) + ' ' : "",
                            quoteXml(set.value));
    }
    return text + "</property>\n";
}

std::string entityXml(const EntityText& entity) {
    std::string text =
        fmt::format("    <entity {}modelName={} name={} iterations=\"0\">\n      <properties>\n",
                    entity.id ? "id=\"" + entity.id.hex() + "\" " : "", quoteXml(entity.model), quoteXml(entity.name));
    for (const PropertyText& property : entity.properties) {
        try {
            text += propertyXml(property);
        } catch (const Error&) {
            throw currentError(fmt::format("{} of {} cannot be saved: ", property.name,
                                           entity.name.empty() ? entity.model : entity.name));
        }
    }
    return text + "      </properties>\n    </entity>\n";
}

} // namespace

std::optional<WorldBlock> WorldBlock::load(const Source& source, Diagnostics& diagnostics) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    std::optional<WorldBlock> block = salvage(source, diagnostics);
    return diagnostics.errorCount() == errorsBefore ? std::move(block) : std::nullopt;
}

std::optional<WorldBlock> WorldBlock::salvage(const Source& source, Diagnostics& diagnostics) {
    const std::optional<XmlElement> root =
        checkTagCount(source, "entity", kMaxEntities, diagnostics) ? parseXml(source, diagnostics) : std::nullopt;
    if (!root) {
        return std::nullopt;
    }
    XmlReader game(*root, source.file, diagnostics);
    if (!game.expect("game")) {
        return std::nullopt;
    }
    const auto version = game.get<std::uint32_t>("weftVersion");
    if (version > kVersion) {
        diagnostics.error(
            game.where("weftVersion"),
            fmt::format("this world has format version {}, and this Weft reads up to {}", *version, kVersion),
            "use a newer Weft");
        return std::nullopt;
    }
    WorldBlock block{.file = source.file, .isSaved = version.has_value()};
    BlockReader reader(block);
    reader.readChildren(game, {});
    reader.joinSets(diagnostics);
    return block;
}

std::string WorldBlock::xml() const {
    std::string text =
        fmt::format("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<game weftVersion=\"{}\">\n  <entitySet>\n", kVersion);
    // The entities stand in one list, which keeps their order, and the named sets refer to them.
    std::map<std::string, std::string> members;
    for (const EntityText& entity : entities) {
        text += entityXml(entity);
        for (const std::string& set : entity.sets) {
            members[set] += "    <member entity=" + quoteXml(entity.id ? entity.id.dashed() : entity.name) + "/>\n";
        }
    }
    text += "  </entitySet>\n";
    for (const auto& [set, lines] : members) {
        text += fmt::format("  <entitySet name={}>\n{}  </entitySet>\n", quoteXml(set), lines);
    }
    return text + "</game>\n";
}

void WorldBlock::describe(StateVisitor& visitor) const {
    std::size_t properties = 0;
    for (const EntityText& entity : entities) {
        properties += entity.properties.size();
    }
    std::set<std::string> urns;
    for (const AssetReference& reference : references()) {
        urns.insert(foldCase(reference.urn));
    }
    visitor.object("counts", [&] {
        visitor.field("entities", entities.size());
        visitor.field("properties", properties);
        visitor.field("distinct_urns", urns.size());
    });
    visitor.list("entities", [&] {
        for (const EntityText& entity : entities) {
            visitor.object({}, [&] {
                visitor.field("name", entity.name);
                entity.id ? visitor.field("id", entity.id.hex()) : visitor.null("id");
                visitor.field("model", entity.model);
                visitor.list("sets", [&] {
                    for (const std::string& set : entity.sets) {
                        visitor.field({}, set);
                    }
                });
                detail::describeProperties(entity.properties, visitor);
            });
        }
    });
}

std::vector<AssetReference> WorldBlock::references() const {
    std::vector<AssetReference> found;
    for (const EntityText& entity : entities) {
        detail::addReferences(entity.properties, file, found);
    }
    return found;
}

} // namespace weft
