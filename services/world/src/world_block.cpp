#include "property_format.hpp"

#include <weft/core/names.hpp>
#include <weft/text/name_lists.hpp>
#include <weft/text/xml_size.hpp>
#include <weft/text/xml_writer.hpp>
#include <weft/world/limits.hpp>
#include <weft/world/world_block.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>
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

    /// Spaces around a name are a typo, unless a game gave that name and saved it.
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

void writeProperty(const PropertyText& property, XmlWriter& xml) {
    xml.openOneLine("property").attribute("name", property.name);
    if (property.type) {
        xml.attribute("type", typeName(*property.type));
    }
    for (const SetText& set : property.sets) {
        xml.open("set");
        if (set.index) {
            xml.attribute("index", *set.index);
        }
        xml.attribute("value", set.value).close();
    }
    xml.close();
}

void writeEntity(const EntityText& entity, XmlWriter& xml) {
    xml.open("entity");
    if (entity.id) {
        xml.attribute("id", entity.id.hex());
    }
    xml.attribute("modelName", entity.model).attribute("name", entity.name).attribute("iterations", "0");
    xml.open("properties");
    for (const PropertyText& property : entity.properties) {
        try {
            writeProperty(property, xml);
        } catch (const Error&) {
            throw currentError(fmt::format("{} of {} cannot be saved: ", property.name,
                                           entity.name.empty() ? entity.model : entity.name));
        }
    }
    xml.close().close();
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
    XmlWriter xml;
    xml.declaration().open("game").attribute("weftVersion", std::to_string(kVersion)).open("entitySet");
    // The entities stand in one list, which keeps their order, and the named sets refer to them.
    std::map<std::string, std::vector<const EntityText*>> members;
    for (const EntityText& entity : entities) {
        writeEntity(entity, xml);
        for (const std::string& set : entity.sets) {
            members[set].push_back(&entity);
        }
    }
    xml.close();
    for (const auto& [set, list] : members) {
        xml.open("entitySet").attribute("name", set);
        for (const EntityText* entity : list) {
            xml.open("member").attribute("entity", entity->id ? entity->id.dashed() : entity->name).close();
        }
        xml.close();
    }
    return xml.finish();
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
    detail::showObjectList(visitor, "entities", entities, [](const EntityText& entity, StateVisitor& fields) {
        fields.field("name", entity.name);
        entity.id ? fields.field("id", entity.id.hex()) : fields.null("id");
        fields.field("model", entity.model);
        detail::showValueList(fields, "sets", entity.sets);
        detail::describeProperties(entity.properties, fields);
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
