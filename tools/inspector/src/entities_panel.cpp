#include "panel.hpp"
#include "value_editor.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/core/replacing.hpp>

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace weft::inspector {
namespace {

/// Asks for a file, and writes the main world to it.
class WorldSaver {
public:
    explicit WorldSaver(const InspectedGame& game) : game_(game) {
        const std::string inStore = game.context.store().pathOf("inspector/world.xblock");
        path_ = platform::isAbsolute(inStore) ? inStore : "world.xblock";
    }

    void draw() {
        if (ImGui::Button("Save world…", {-FLT_MIN, 0})) {
            outcome_.reset();
            ImGui::OpenPopup("save");
        }
        ImGui::SetNextWindowPos({ImGui::GetWindowPos().x, ImGui::GetItemRectMax().y + em(0.3F)});
        ImGui::SetNextWindowSize({ImGui::GetWindowWidth(), 0});
        if (!ImGui::BeginPopup("save")) {
            return;
        }
        paragraph("Writes the main world as it is now. A relative path starts in the game's folder.");
        ImGui::SetNextItemWidth(-em(5));
        if (ImGui::IsWindowAppearing()) {
            ImGui::SetKeyboardFocusHere();
        }
        const bool isEntered = ImGui::InputText(
            "##path", &path_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
        const std::string file = absolutePath(path_, game_.context.folder());
        const bool exists = isFile(file);
        ImGui::SameLine();
        // Enter alone never writes over a file.
        if (ImGui::Button(exists ? "Replace" : "Save", {-FLT_MIN, 0}) || (isEntered && !exists)) {
            save(file);
        } else if (isEntered) {
            outcome_ = Diagnostic{Severity::Warning, {file}, "there is such a file already"};
        }
        if (outcome_) {
            showDiagnostic(*outcome_, game_.context.folder());
        }
        ImGui::EndPopup();
    }

private:
    void save(const std::string& file) {
        try {
            requireReplaceable(file, {"world", [](const std::string& path) {
                                          return sameName(extensionOf(realPath(path)), "xblock");
                                      }});
            const WorldBlock block = game_.world.capture(game_.world.mainWorld());
            writeFile(file, block.xml());
            outcome_ =
                Diagnostic{Severity::Note, {file}, "Saved " + counted(block.entities.size(), "entity", "entities")};
        } catch (const Error& error) {
            outcome_ = error.diagnostic();
        }
    }

    const InspectedGame& game_;
    std::string path_;
    std::optional<Diagnostic> outcome_;
};

class EntitiesPanel final : public Panel {
public:
    explicit EntitiesPanel(InspectedGame& game) : game_(game), list_(game.world), editor_(game), saver_(game) {}

    void draw() override {
        const float height = std::round(std::max(ImGui::GetContentRegionAvail().y * 0.3F, em(4)));
        if (const std::optional<Entity> chosen = list_.draw(game_.picked.entity, height)) {
            game_.picked = {*chosen};
        }
        const Entity entity = game_.picked.entity;
        const bool isAlive = game_.world.isAlive(entity);
        drawActions(isAlive ? entity : Entity());
        if (!isAlive) {
            paragraph(entity ? "The picked entity has gone."
                             : "Click an entity in the list or, with Pick on, in the game.");
            return;
        }
        heading(fmt::format("{} ({})", game_.world.nameOf(entity), game_.world.modelOf(entity)));
        tooltip("Its id is " + game_.world.idOf(entity).hex());
        ImGui::BeginChild("properties");
        drawProperties(entity);
        ImGui::EndChild();
    }

private:
    void drawActions(Entity entity) {
        filter_.draw("Filter properties", -em(11.1F));
        ImGui::SameLine();
        ImGui::BeginDisabled(!entity || !game_.isEditable());
        if (ImGui::Button("Destroy", {em(4.2F), 0})) {
            game_.edit("World.Destroy", {{"entity", entity}});
        }
        ImGui::EndDisabled();
        ImGui::SameLine();
        saver_.draw();
    }

    void drawProperties(Entity entity) {
        const World& world = game_.world;
        const IdScope owner(world.birthOrder(entity));
        if (!beginFields("fields", 0.31F)) {
            return;
        }
        std::vector<std::string> names = world.propertiesOf(entity);
        std::ranges::stable_partition(
            names, [](const std::string& name) { return name == "Position" || name == "Rotation" || name == "Scale"; });
        for (const std::string& name : names) {
            if (!filter_.matches(name)) {
                continue;
            }
            const IdScope id(name);
            const Value value = world.get(entity, name);
            fieldName(name, fmt::format("{}, a {} from {}", name, typeName(typeOf(value)),
                                        locationText(world.origin(entity, name), game_.context.folder())));
            if (std::optional<Value> edited = editor_.draw(value)) {
                game_.edit("World.Set", {{"entity", entity}, {"property", name}, {"value", std::move(*edited)}});
            }
        }
        ImGui::EndTable();
    }

    InspectedGame& game_;
    EntityList list_;
    Search filter_;
    ValueEditor editor_;
    WorldSaver saver_;
};

} // namespace

std::unique_ptr<Panel> makeEntitiesPanel(InspectedGame& game) {
    return std::make_unique<EntitiesPanel>(game);
}

} // namespace weft::inspector
