#include <weft/assets/asset_web.hpp>

#include <iostream>

int main() {
    weft::Diagnostics diagnostics(weft::printDiagnostic);
    const weft::AssetWeb web({{.folder = "media"}}, ".", diagnostics);

    // A URN may match many assets,
    for (const weft::AssetInfo* asset : web.resolveSome("urn:brain", {}, diagnostics)) {
        std::cout << asset->path << '\n';
    }
    // or must match exactly one. None, or several, is reported with suggestions.
    if (const weft::AssetInfo* crate = web.resolveOne("urn:image:crate", {}, diagnostics)) {
        std::cout << crate->name << " is a " << crate->read().substr(1, 3) << '\n';
    }
    return diagnostics.errorCount() == 0 ? 0 : 1;
}
