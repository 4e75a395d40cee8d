// node check.mjs <folder>: checks each KTX2 and GLB file below it, and prints the counts and the faults as JSON.
import {readFileSync, readdirSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import validator from 'gltf-validator';
import * as ktx from 'ktx-parse';

const [R, G, B, A] = [0, 1, 2, ktx.KHR_DF_CHANNEL_RGBSDA_ALPHA];

// By Vulkan's name: the colour model, a block's side and size, and its channels.
function definitionOf(name) {
  const astc = /^ASTC_(\d+)x/.exec(name);
  return astc ? [ktx.KHR_DF_MODEL_ASTC, Number(astc[1]), 16, [0]] : {
    R8G8B8A8: [ktx.KHR_DF_MODEL_RGBSDA, 1, 4, [R, G, B, A]],
    R16: [ktx.KHR_DF_MODEL_RGBSDA, 1, 2, [R]],
    R16G16B16A16: [ktx.KHR_DF_MODEL_RGBSDA, 1, 8, [R, G, B, A]],
    BC1: [128, 4, 8, [0]],
    BC3: [130, 4, 16, [A, 0]],
    BC4: [131, 4, 8, [0]],
    BC5: [132, 4, 16, [R, G]],
    BC6H: [133, 4, 16, [0]],
    BC7: [134, 4, 16, [0]],
  }[name.split('_')[0]];
}

function checkTexture(bytes, expect) {
  const file = ktx.read(bytes);
  if (file.keyValue.KTXwriter !== 'AssetNinja') {
    return; // a source that was passed through
  }
  const name = Object.keys(ktx).find((key) => key.startsWith('VK_FORMAT_') && ktx[key] === file.vkFormat).slice(10);
  const [model, side, size, channels] = definitionOf(name);
  const [isSrgb, isFloat, isSigned] = ['SRGB', 'FLOAT', 'SFLOAT'].map((word) => name.includes(word));
  const [descriptor] = file.dataFormatDescriptor;
  expect('typeSize', file.typeSize, name.startsWith('R16') ? 2 : 1);
  expect('block', [descriptor.vendorId, descriptor.descriptorType, descriptor.versionNumber], [0, 0, 2]);
  expect('colorModel', descriptor.colorModel, model);
  expect('transfer', descriptor.transferFunction, isSrgb ? ktx.KHR_DF_TRANSFER_SRGB : ktx.KHR_DF_TRANSFER_LINEAR);
  expect('texelBlockDimension', descriptor.texelBlockDimension, [side - 1, side - 1, 0, 0]);
  expect('bytesPlane', descriptor.bytesPlane, [size, 0, 0, 0, 0, 0, 0, 0]);
  expect('keys', Object.keys(file.keyValue), Object.keys(file.keyValue).sort());

  const bits = 8 * size / channels.length;
  const qualifiers = (channel) => isFloat
    ? ktx.KHR_DF_SAMPLE_DATATYPE_FLOAT | (isSigned ? ktx.KHR_DF_SAMPLE_DATATYPE_SIGNED : 0)
    : isSrgb && channel === A ? ktx.KHR_DF_SAMPLE_DATATYPE_LINEAR : 0;
  const range = isFloat ? [isSigned ? 0xBF800000 : 0, 0x3F800000] : [0, 2 ** Math.min(bits, 32) - 1];
  expect('samples',
    descriptor.samples.map((s) => [s.bitOffset, s.bitLength, s.channelType, s.sampleLower >>> 0, s.sampleUpper >>> 0]),
    channels.map((channel, i) => [i * bits, bits - 1, channel | qualifiers(channel), ...range]));

  file.levels.forEach((level, i) => {
    const blocks = (texels) => Math.ceil(Math.max(texels >> i, 1) / side);
    const offset = level.levelData.byteOffset - bytes.byteOffset;
    const slices = Math.max(file.pixelDepth >> i, 1) * Math.max(file.layerCount, 1) * file.faceCount;
    expect('level size', level.uncompressedByteLength,
      blocks(file.pixelWidth) * blocks(file.pixelHeight) * slices * size);
    expect('level alignment', file.supercompressionScheme === 0 ? offset % Math.max(size, 4) : 0, 0);
    expect('smaller levels first', i === 0 || level.levelData.byteOffset < file.levels[i - 1].levelData.byteOffset, true);
  });
}

async function checkModel(bytes, path, expect) {
  const externalResourceFunction = async (uri) => readFileSync(join(dirname(path), decodeURIComponent(uri)));
  const report = await validator.validateBytes(bytes, {externalResourceFunction, maxIssues: 0});
  expect('errors', report.issues.messages.filter((issue) => issue.severity === 0).slice(0, 3), []);
}

const result = {textures: 0, models: 0, faults: []};
for (const name of readdirSync(process.argv[2], {recursive: true})) {
  const path = join(process.argv[2], name);
  const expect = (what, actual, wanted) => isDeepStrictEqual(actual, wanted) ||
    result.faults.push(`${name}: ${what}: ${JSON.stringify(actual)}, not ${JSON.stringify(wanted)}`);
  if (name.endsWith('.ktx2')) {
    checkTexture(new Uint8Array(readFileSync(path)), expect);
    ++result.textures;
  } else if (name.endsWith('.glb')) {
    await checkModel(new Uint8Array(readFileSync(path)), path, expect);
    ++result.models;
  }
}
console.log(JSON.stringify(result));
